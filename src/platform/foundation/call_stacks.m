// Call stacks as text, in Apple's columns and with methods named as -[Class selector], because programs parse them.
#import <Foundation/Foundation.h>
#include <dlfcn.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <unwind.h>

// These methods replace Base's.
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

typedef struct {
    char *address;  // to which the frame's call returns
    char *function; // where its function starts, if known
    NSString *text; // its line, but for the frame's number
    Class cls;      // with the selector, if its function is a method
    SEL selector;
} Frame;

// Finding a method takes a search of every class, and some mocks ask for a stack at each message.
static NSMutableDictionary<NSNumber *, NSString *> *known_texts;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void find_methods_of(Class cls, Frame *frames, NSUInteger count) {
    unsigned method_count;
    Method *methods = class_copyMethodList(cls, &method_count);
    for (unsigned i = 0; i < method_count; i++) {
        char *function = (char *)method_getImplementation(methods[i]);
        for (Frame *frame = frames; frame < frames + count; frame++) {
            if (frame->cls || !frame->function || frame->function != function) continue;
            frame->cls = cls;
            frame->selector = method_getName(methods[i]);
        }
    }
    free((void *)methods);
}

// Methods are not exported, so the dynamic linker does not know their names.
static void find_methods(Frame *frames, NSUInteger count) {
    unsigned class_count;
    Class *classes = objc_copyClassList(&class_count);
    for (unsigned i = 0; i < class_count; i++) {
        find_methods_of(classes[i], frames, count);
        find_methods_of(object_getClass(classes[i]), frames, count);
    }
    free((void *)classes);
}

static NSString *describe_frame(const Frame *frame) {
    Dl_info found = {.dli_fname = "???"};
    dladdr(frame->address - 1, &found);
    const char *slash = strrchr(found.dli_fname, '/');
    const char *image = slash ? slash + 1 : found.dli_fname;
    NSString *name = @(found.dli_sname ? found.dli_sname : image);
    char *start = found.dli_sname ? found.dli_saddr : found.dli_fbase;
    if (frame->cls) {
        name = [NSString stringWithFormat:@"%c[%s %s]", class_isMetaClass(frame->cls) ? '+' : '-',
                                          class_getName(frame->cls), sel_getName(frame->selector)];
        start = frame->function;
    }
    return [NSString stringWithFormat:@"%-35s 0x%016lx %@ + %lu", image, (uintptr_t)frame->address, name,
                                      (uintptr_t)frame->address - (uintptr_t)start];
}

static NSArray<NSString *> *describe_stack(NSArray<NSNumber *> *addresses) {
    NSUInteger count = addresses.count;
    Frame *frames = [NSMutableData dataWithLength:count * sizeof(Frame)].mutableBytes;
    BOOL is_all_known = YES;
    pthread_mutex_lock(&lock);
    if (!known_texts) known_texts = [NSMutableDictionary new];
    for (NSUInteger i = 0; i < count; i++) frames[i].text = [[known_texts [addresses [i]] retain] autorelease];
    pthread_mutex_unlock(&lock);
    for (NSUInteger i = 0; i < count; i++) {
        if (frames[i].text) continue;
        is_all_known = NO;
        frames[i].address = (char *)addresses[i].unsignedIntegerValue;
        frames[i].function = _Unwind_FindEnclosingFunction(frames[i].address);
    }
    if (!is_all_known) find_methods(frames, count);

    NSMutableArray *lines = [NSMutableArray arrayWithCapacity:count];
    for (NSUInteger i = 0; i < count; i++) {
        if (!frames[i].text) {
            frames[i].text = describe_frame(&frames[i]);
            pthread_mutex_lock(&lock);
            known_texts[addresses[i]] = frames[i].text;
            pthread_mutex_unlock(&lock);
        }
        [lines addObject:[NSString stringWithFormat:@"%-3lu %@", i, frames[i].text]];
    }
    return lines;
}

@implementation NSThread (HoldfastCallStacks)

+ (NSArray *)callStackSymbols {
    NSArray *addresses = [self callStackReturnAddresses];
    // The first is in this method.
    return describe_stack([addresses subarrayWithRange:NSMakeRange(1, addresses.count - 1)]);
}

@end

@implementation NSException (HoldfastCallStacks)

- (NSArray *)callStackSymbols {
    NSArray *addresses = self.callStackReturnAddresses;
    return addresses ? describe_stack(addresses) : nil;
}

@end

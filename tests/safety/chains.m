// usage: chains [LENGTH]
// Releasing the head of a long chain needs little stack, and the deallocs keep their order and their nesting.
// test: flags -fobjc-arc-exceptions
#import "threads.h"
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

// ThreadSanitizer takes time in proportion to the depth of the stack.
enum { SHORT_LENGTH = 2000, DEFAULT_LENGTH = __has_feature(thread_sanitizer) ? SHORT_LENGTH : 100000 };

static long length, begun, ended;
static Task at_the_end;

// Dies after all that its link owns, because a superclass's ivars go last.
@interface Witness : NSObject {
  @public
    long number;
}
@end
@implementation Witness
- (void)dealloc {
    CHECK_EQUAL(begun, length);
    CHECK_EQUAL(number, length - ++ended);
}
@end

@interface Witnessed : NSObject {
  @public
    Witness *witness;
}
@end
@implementation Witnessed
@end

@interface Link : Witnessed {
  @public
    id next;
    long number;
}
@end
@implementation Link
- (void)dealloc {
    CHECK_EQUAL(number, begun++);
    if (begun == length && at_the_end) at_the_end();
}
@end

typedef void Join(Link *link, id rest);

static void by_ivar(Link *link, id rest) { link->next = rest; }

static void by_association(Link *link, id rest) {
    link->next = [NSObject new];
    objc_setAssociatedObject(link->next, &length, rest, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}

static void by_block(Link *link, id rest) {
    __block id shared = rest;
    link->next = ^{
        return shared;
    };
}

static void check_chain(Join *join, long links) {
    length = links;
    begun = ended = 0;
    id head = nil;
    for (long number = length - 1; number >= 0; number--) {
        Link *link = [Link new];
        link->witness = [Witness new];
        link->number = link->witness->number = number;
        join(link, head);
        head = link;
    }
    CHECK_EQUAL(begun, 0);
    head = nil;
    CHECK_EQUAL(ended, length);
}

static __attribute__((noinline)) void use_a_large_frame(void) {
    volatile char bytes[1 << 20];
    for (size_t index = 0; index < sizeof bytes; index += 512) bytes[index] = 1;
}

static void *check_chains(void *links) {
    check_chain(by_ivar, (long)links);
    check_chain(by_association, SHORT_LENGTH);
    at_the_end = ^{
        // A segment has room for this, though the thread's own stack does not.
        if (!__has_feature(thread_sanitizer)) use_a_large_frame();
        @try {
            [NSException raise:NSGenericException format:@"from the far end"];
        } @catch (NSException *exception) {
            at_the_end = nil;
        }
    };
    check_chain(by_block, SHORT_LENGTH);
    CHECK(!at_the_end);
    return NULL;
}

int main(int count, char **arguments) {
    long links = count > 1 ? strtol(arguments[1], NULL, 10) : DEFAULT_LENGTH;
    check_chain(by_ivar, __has_feature(thread_sanitizer) ? SHORT_LENGTH : links);
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, 128 << 10));
    CHECK(!pthread_create(&thread, &attributes, check_chains, (void *)links) && !pthread_join(thread, NULL));
}

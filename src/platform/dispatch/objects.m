// The classes of libdispatch's objects, and the functions that libdispatch expects of whoever supplies them. This file
// and libdispatch are linked into GNUstep Base, because each of the two needs the other.
//
// A dispatch object has two counts. The runtime's count is that of the program's references, so retain, release, weak
// references and the checking tools treat it like any other object. libdispatch counts its own references, such as that
// of pending work, and holds one more on behalf of all the program's. -dealloc gives that one up, and libdispatch frees
// the memory when its count ends.
//
// The names of the classes and functions are libdispatch's.
#import <Foundation/NSData.h>
#import <Foundation/NSString.h>
#include <dispatch/dispatch.h>
#include <objc/objc-arc.h>
#include <objc/objc-exception.h>

// NOLINTBEGIN(bugprone-reserved-identifier, misc-use-internal-linkage)
#pragma GCC visibility push(hidden)
void _os_object_xref_dispose(id object);

void _os_object_init(void) {}
void _os_object_atfork_prepare(void) {}
void _os_object_atfork_parent(void) {}
void _os_object_atfork_child(void) {}

// `size` includes the isa, and libdispatch lays out the rest.
id _os_object_alloc_realized(Class cls, size_t size) {
    id object = class_createInstance(cls, size - class_getInstanceSize(cls));
    // libdispatch has no way to report a failure, and waits for memory in the same way elsewhere.
    while (!object) {
        sleep(1);
        object = class_createInstance(cls, size - class_getInstanceSize(cls));
    }
    return object;
}

// An exception would leave the queue locked, so it ends the program, as on Apple's platforms.
void _dispatch_client_callout(void *context, dispatch_function_t function) {
    @try {
        function(context);
    } @catch (...) {
        objc_terminate();
    }
}

void _dispatch_client_callout2(void *context, size_t index, void (*function)(void *, size_t)) {
    @try {
        function(context, index);
    } @catch (...) {
        objc_terminate();
    }
}
#pragma GCC visibility pop

const void *dispatch_data_get_flattened_bytes_4libxpc(dispatch_data_t data);
// NOLINTEND(bugprone-reserved-identifier, misc-use-internal-linkage)

#undef os_retain
#undef os_release
void *os_retain(void *object) { return objc_retain(object); }
void os_release(void *object) { objc_release(object); }

// NOLINTBEGIN(bugprone-macro-parentheses): these expand to classes and methods
// For the objects in libdispatch's static storage, which have no header for the runtime to count in.
#define NEVER_COUNTED                                                                                                  \
    -(id)retain {                                                                                                      \
        return self;                                                                                                   \
    }                                                                                                                  \
    -(oneway void)release{} - (id)autorelease {                                                                        \
        return self;                                                                                                   \
    }                                                                                                                  \
    -(NSUInteger)retainCount {                                                                                         \
        return NSUIntegerMax;                                                                                          \
    }

#define DEFINE_CLASS(name, parent, ...)                                                                                \
    @interface name : parent                                                                                           \
    @end                                                                                                               \
    @implementation name                                                                                               \
    __VA_ARGS__                                                                                                        \
    @end
// NOLINTEND(bugprone-macro-parentheses)

// libdispatch calls object_dispose in place of NSObject's -dealloc.
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"

@interface OS_dispatch_object : NSObject <OS_dispatch_object>
@end

@implementation OS_dispatch_object
- (void)dealloc {
    _os_object_xref_dispose(self);
}
@end

@interface OS_dispatch_queue : OS_dispatch_object <OS_dispatch_queue>
@end

@implementation OS_dispatch_queue
- (NSString *)description {
    const char *label = dispatch_queue_get_label(self);
    NSString *text = [NSString stringWithUTF8String:label];
    return [NSString stringWithFormat:@"<%@: %@[%p]>", [self class], text, self];
}
@end

@interface OS_dispatch_data : NSData <OS_dispatch_data>
@end

@implementation OS_dispatch_data
- (NSUInteger)length {
    return dispatch_data_get_size(self);
}

// Data that is in several pieces is copied into one buffer, once.
- (const void *)bytes {
    return dispatch_data_get_flattened_bytes_4libxpc(self);
}

- (Class)classForCoder {
    return [NSData class];
}

- (void)dealloc {
    _os_object_xref_dispose(self);
}
@end

// clang-format off
DEFINE_CLASS(OS_dispatch_queue_serial, OS_dispatch_queue <OS_dispatch_queue_serial>)
DEFINE_CLASS(OS_dispatch_queue_concurrent, OS_dispatch_queue <OS_dispatch_queue_concurrent>)
DEFINE_CLASS(OS_dispatch_queue_runloop, OS_dispatch_queue_serial)
DEFINE_CLASS(OS_dispatch_workloop, OS_dispatch_queue)
DEFINE_CLASS(OS_dispatch_group, OS_dispatch_object <OS_dispatch_group>)
DEFINE_CLASS(OS_dispatch_semaphore, OS_dispatch_object <OS_dispatch_semaphore>)
DEFINE_CLASS(OS_dispatch_source, OS_dispatch_object <OS_dispatch_source>)
DEFINE_CLASS(OS_dispatch_io, OS_dispatch_object <OS_dispatch_io>)
DEFINE_CLASS(OS_dispatch_operation, OS_dispatch_object)
DEFINE_CLASS(OS_dispatch_disk, OS_dispatch_object)

DEFINE_CLASS(OS_dispatch_queue_main, OS_dispatch_queue_serial <OS_dispatch_queue_main>, NEVER_COUNTED)
DEFINE_CLASS(OS_dispatch_queue_global, OS_dispatch_queue <OS_dispatch_queue_global>, NEVER_COUNTED)
DEFINE_CLASS(OS_dispatch_queue_mgr, OS_dispatch_queue, NEVER_COUNTED)
DEFINE_CLASS(OS_dispatch_queue_attr, OS_dispatch_object <OS_dispatch_queue_attr>, NEVER_COUNTED)
DEFINE_CLASS(OS_dispatch_data_empty, OS_dispatch_data, NEVER_COUNTED)
// clang-format on

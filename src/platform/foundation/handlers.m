#import <Foundation/Foundation.h>
#include <fcntl.h>
#include <objc/runtime.h>

typedef void (^FileHandler)(NSFileHandle *handle);

// Calls a handler while it lives.
@interface HfFileWatch : NSObject {
  @public
    FileHandler _handler;
    dispatch_source_t _source;
}
@end

@implementation HfFileWatch
- (void)dealloc {
    if (_source) dispatch_source_cancel(_source);
    [_source release];
    [_handler release];
    [super dealloc];
}
@end

static void watch(NSFileHandle *handle, dispatch_source_type_t type, FileHandler handler) {
    HfFileWatch *watch = nil;
    if (handler) {
        // The handle may be closed before the source has finished with its descriptor.
        int descriptor = fcntl(handle.fileDescriptor, F_DUPFD_CLOEXEC, 0);
        if (descriptor < 0)
            [NSException raise:NSFileHandleOperationException format:@"Cannot watch %@: %s", handle, strerror(errno)];
        watch = [[HfFileWatch new] autorelease];
        watch->_handler = [handler copy];
        watch->_source = dispatch_source_create(type, (uintptr_t)descriptor, 0, dispatch_get_global_queue(0, 0));
        // As on a Mac, the handle lives until its handler is removed.
        dispatch_source_set_event_handler(watch->_source, ^{
            handler(handle);
        });
        dispatch_source_set_cancel_handler(watch->_source, ^{
            close(descriptor);
        });
        dispatch_resume(watch->_source);
    }
    HfFileWatch *former = objc_getAssociatedObject(handle, type);
    if (former) dispatch_source_cancel(former->_source);
    objc_setAssociatedObject(handle, type, watch, OBJC_ASSOCIATION_RETAIN);
}

static FileHandler handler_of(NSFileHandle *handle, dispatch_source_type_t type) {
    HfFileWatch *watch = objc_getAssociatedObject(handle, type);
    return watch ? watch->_handler : nil;
}

@implementation NSFileHandle (HoldfastHandlers)

- (FileHandler)readabilityHandler {
    return handler_of(self, DISPATCH_SOURCE_TYPE_READ);
}

- (void)setReadabilityHandler:(FileHandler)handler {
    watch(self, DISPATCH_SOURCE_TYPE_READ, handler);
}

- (FileHandler)writeabilityHandler {
    return handler_of(self, DISPATCH_SOURCE_TYPE_WRITE);
}

- (void)setWriteabilityHandler:(FileHandler)handler {
    watch(self, DISPATCH_SOURCE_TYPE_WRITE, handler);
}

@end

// The action is sent to the target itself, so that -removeAllActionsWithTarget: finds it.
@implementation NSObject (HoldfastUndo)

- (void)hf_performUndoHandler:(void (^)(id))handler {
    handler(self);
}

@end

@implementation NSUndoManager (HoldfastHandlers)

- (void)registerUndoWithTarget:(id)target handler:(void (^)(id))handler {
    [self registerUndoWithTarget:target selector:@selector(hf_performUndoHandler:) object:[[handler copy] autorelease]];
}

@end

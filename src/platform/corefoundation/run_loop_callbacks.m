// The timers, observers and sources of a CFRunLoop.
#import "run_loop.h"

#import <stdatomic.h>

// Keeps a context's `info` retained for as long as a block that captures this object lives.
@interface HfRunLoopInfo : NSObject {
  @public
    void *_pointer;
    void (*_release)(const void *info);
}
@end

@implementation HfRunLoopInfo
- (void)dealloc {
    if (_release) _release(_pointer);
    [super dealloc];
}
@end

static HfRunLoopInfo *new_info(const CFRunLoopTimerContext *context) {
    HfRunLoopInfo *info = [HfRunLoopInfo new];
    if (!context) return info;
    info->_pointer = context->retain ? (void *)context->retain(context->info) : context->info;
    info->_release = context->release;
    return info;
}

// An NSTimer retains its target until it is invalidated, which is how long Core Foundation keeps a timer's context.
@interface HfTimerTarget : NSObject
@property(nonatomic, copy) void (^block)(CFRunLoopTimerRef timer);
@end

@implementation HfTimerTarget
- (void)dealloc {
    [_block release];
    [super dealloc];
}

- (void)fire:(NSTimer *)timer {
    if (_block) _block((CFRunLoopTimerRef)timer);
}
@end

CFTypeID CFRunLoopTimerGetTypeID(void) { return (CFTypeID)[NSTimer class]; }

CFRunLoopTimerRef CFRunLoopTimerCreateWithHandler(__unused CFAllocatorRef allocator, CFAbsoluteTime fireDate,
                                                  CFTimeInterval interval, __unused CFOptionFlags flags,
                                                  __unused CFIndex order, void (^block)(CFRunLoopTimerRef timer)) {
    @autoreleasepool {
        HfTimerTarget *target = [[HfTimerTarget new] autorelease];
        target.block = block;
        NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:fireDate];
        return (CFRunLoopTimerRef)[[NSTimer alloc] initWithFireDate:date
                                                           interval:interval
                                                             target:target
                                                           selector:@selector(fire:)
                                                           userInfo:nil
                                                            repeats:(BOOL)(interval > 0)];
    }
}

CFRunLoopTimerRef CFRunLoopTimerCreate(CFAllocatorRef allocator, CFAbsoluteTime fireDate, CFTimeInterval interval,
                                       CFOptionFlags flags, CFIndex order, CFRunLoopTimerCallBack callBack,
                                       CFRunLoopTimerContext *context) {
    @autoreleasepool {
        HfRunLoopInfo *info = [new_info(context) autorelease];
        return CFRunLoopTimerCreateWithHandler(allocator, fireDate, interval, flags, order, ^(CFRunLoopTimerRef timer) {
            if (callBack) callBack(timer, info->_pointer);
        });
    }
}

// The key of a timer's loop, among its associated objects.
static const char loop_key;

void CFRunLoopAddTimer(CFRunLoopRef loop, CFRunLoopTimerRef timer, CFRunLoopMode mode) {
    NSTimer *object = (NSTimer *)timer;
    NSString *name = hf_concrete_mode((NSString *)mode);
    objc_setAssociatedObject(object, &loop_key, (id)loop, OBJC_ASSOCIATION_RETAIN);
    // If the caller is the loop's last timer, Base would end the run before the change is made.
    if (((HfRunLoop *)loop).thread == [NSThread currentThread])
        [[NSRunLoop currentRunLoop] addTimer:object forMode:name];
    [(HfRunLoop *)loop change:^(NSRunLoop *base) {
        [base addTimer:object forMode:name];
    }];
}

void CFRunLoopRemoveTimer(CFRunLoopRef loop, CFRunLoopTimerRef timer, CFRunLoopMode mode) {
    NSTimer *object = (NSTimer *)timer;
    NSString *name = hf_concrete_mode((NSString *)mode);
    [(HfRunLoop *)loop change:^(NSRunLoop *base) {
        [base _removeTimer:object forMode:name];
    }];
}

// Base's loop reads a timer without a lock, so only its thread may change one. Other threads leave that to it.
static void change_timer(CFRunLoopTimerRef timer, void (^change)(NSTimer *timer)) {
    @autoreleasepool {
        NSTimer *object = (NSTimer *)timer;
        HfRunLoop *loop = objc_getAssociatedObject(object, &loop_key);
        if (loop && loop != (id)CFRunLoopGetCurrent()) {
            [loop change:^(__unused NSRunLoop *base) {
                change(object);
            }];
        } else {
            change(object);
            [loop wake];
        }
    }
}

void CFRunLoopTimerSetNextFireDate(CFRunLoopTimerRef timer, CFAbsoluteTime fireDate) {
    change_timer(timer, ^(NSTimer *object) {
        [object setFireDate:[NSDate dateWithTimeIntervalSinceReferenceDate:fireDate]];
    });
}

void CFRunLoopTimerInvalidate(CFRunLoopTimerRef timer) {
    change_timer(timer, ^(NSTimer *object) {
        [object invalidate];
    });
}

CFAbsoluteTime CFRunLoopTimerGetNextFireDate(CFRunLoopTimerRef timer) {
    return [[(NSTimer *)timer fireDate] timeIntervalSinceReferenceDate];
}

CFTimeInterval CFRunLoopTimerGetInterval(CFRunLoopTimerRef timer) { return [(NSTimer *)timer timeInterval]; }
Boolean CFRunLoopTimerDoesRepeat(CFRunLoopTimerRef timer) { return CFRunLoopTimerGetInterval(timer) > 0; }
Boolean CFRunLoopTimerIsValid(CFRunLoopTimerRef timer) { return [(NSTimer *)timer isValid] != NO; }

@interface HfRunLoopObserver : HfRunLoopItem
@property(nonatomic) CFOptionFlags activities;
@property(nonatomic) bool repeats, isObserving;
@property(atomic, copy) void (^block)(CFRunLoopObserverRef observer, CFRunLoopActivity activity);
@end

@implementation HfRunLoopObserver
- (void)dealloc {
    [_block release];
    [super dealloc];
}

- (void)invalidate {
    self.block = nil;
    [super invalidate];
}

// The block may run the loop, and is not called again from inside that.
- (void)observeActivity:(CFRunLoopActivity)activity {
    if (!(activity & _activities) || _isObserving) return;
    void (^block)(CFRunLoopObserverRef, CFRunLoopActivity) = self.block;
    _isObserving = YES;
    @try {
        if (block) block((CFRunLoopObserverRef)self, activity);
    } @finally {
        _isObserving = NO;
        if (!_repeats) [self invalidate];
    }
}
@end

CFTypeID CFRunLoopObserverGetTypeID(void) { return (CFTypeID)[HfRunLoopObserver class]; }

CFRunLoopObserverRef CFRunLoopObserverCreateWithHandler(__unused CFAllocatorRef allocator, CFOptionFlags activities,
                                                        Boolean repeats, CFIndex order,
                                                        void (^block)(CFRunLoopObserverRef, CFRunLoopActivity)) {
    HfRunLoopObserver *observer = [HfRunLoopObserver new];
    observer.activities = activities;
    observer.repeats = repeats;
    observer.order = order;
    observer.block = block;
    return (CFRunLoopObserverRef)observer;
}

CFRunLoopObserverRef CFRunLoopObserverCreate(CFAllocatorRef allocator, CFOptionFlags activities, Boolean repeats,
                                             CFIndex order, CFRunLoopObserverCallBack callBack,
                                             CFRunLoopObserverContext *context) {
    @autoreleasepool {
        HfRunLoopInfo *info = [new_info(context) autorelease];
        return CFRunLoopObserverCreateWithHandler(allocator, activities, repeats, order,
                                                  ^(CFRunLoopObserverRef observer, CFRunLoopActivity activity) {
                                                      if (callBack) callBack(observer, activity, info->_pointer);
                                                  });
    }
}

void CFRunLoopAddObserver(CFRunLoopRef loop, CFRunLoopObserverRef observer, CFRunLoopMode mode) {
    [(HfRunLoopItem *)observer addToLoop:(HfRunLoop *)loop mode:(NSString *)mode];
}

void CFRunLoopRemoveObserver(CFRunLoopRef loop, CFRunLoopObserverRef observer, CFRunLoopMode mode) {
    [(HfRunLoopItem *)observer removeFromLoop:(HfRunLoop *)loop mode:(NSString *)mode];
}

Boolean CFRunLoopContainsObserver(CFRunLoopRef loop, CFRunLoopObserverRef observer, CFRunLoopMode mode) {
    return [(HfRunLoopItem *)observer isInLoop:(HfRunLoop *)loop mode:(NSString *)mode] != NO;
}

Boolean CFRunLoopObserverIsValid(CFRunLoopObserverRef observer) { return ![(HfRunLoopItem *)observer isInvalid]; }
void CFRunLoopObserverInvalidate(CFRunLoopObserverRef observer) { [(HfRunLoopItem *)observer invalidate]; }

@interface HfRunLoopSource : HfRunLoopItem {
  @public
    CFRunLoopSourceContext _context;
    atomic_bool _isSignalled;
    // A mode with a source is not finished. This timer, which never fires, tells Base so.
    CFRunLoopTimerRef _placeholder;
}
@end

@implementation HfRunLoopSource
- (void)dealloc {
    if (_context.release) _context.release(_context.info);
    CFRelease(_placeholder);
    [super dealloc];
}

- (void)wasAddedToLoop:(HfRunLoop *)loop mode:(NSString *)mode {
    CFRunLoopAddTimer((CFRunLoopRef)loop, _placeholder, (CFRunLoopMode)mode);
    // The source is in the loop, so the placeholder must not own the loop.
    objc_setAssociatedObject((id)_placeholder, &loop_key, nil, OBJC_ASSOCIATION_RETAIN);
    if (_context.schedule) _context.schedule(_context.info, (CFRunLoopRef)loop, (CFRunLoopMode)mode);
}

- (void)wasRemovedFromLoop:(HfRunLoop *)loop mode:(NSString *)mode {
    CFRunLoopRemoveTimer((CFRunLoopRef)loop, _placeholder, (CFRunLoopMode)mode);
    if (_context.cancel) _context.cancel(_context.info, (CFRunLoopRef)loop, (CFRunLoopMode)mode);
}

- (BOOL)performIfSignalled {
    if (!atomic_exchange(&_isSignalled, false)) return NO;
    if (_context.perform) _context.perform(_context.info);
    return YES;
}
@end

CFTypeID CFRunLoopSourceGetTypeID(void) { return (CFTypeID)[HfRunLoopSource class]; }

CFRunLoopSourceRef CFRunLoopSourceCreate(CFAllocatorRef allocator, CFIndex order, CFRunLoopSourceContext *context) {
    if (context->version != 0)
        hf_misuse("CFRunLoopSourceCreate: only sources of version 0 exist, for lack of Mach ports");
    HfRunLoopSource *source = [HfRunLoopSource new];
    source.order = order;
    source->_context = *context;
    if (context->retain) source->_context.info = (void *)context->retain(context->info);
    CFAbsoluteTime never = [[NSDate distantFuture] timeIntervalSinceReferenceDate];
    source->_placeholder = CFRunLoopTimerCreateWithHandler(allocator, never, 0, 0, 0, nil);
    return (CFRunLoopSourceRef)source;
}

void CFRunLoopAddSource(CFRunLoopRef loop, CFRunLoopSourceRef source, CFRunLoopMode mode) {
    [(HfRunLoopItem *)source addToLoop:(HfRunLoop *)loop mode:(NSString *)mode];
}

void CFRunLoopRemoveSource(CFRunLoopRef loop, CFRunLoopSourceRef source, CFRunLoopMode mode) {
    [(HfRunLoopItem *)source removeFromLoop:(HfRunLoop *)loop mode:(NSString *)mode];
}

Boolean CFRunLoopContainsSource(CFRunLoopRef loop, CFRunLoopSourceRef source, CFRunLoopMode mode) {
    return [(HfRunLoopItem *)source isInLoop:(HfRunLoop *)loop mode:(NSString *)mode] != NO;
}

void CFRunLoopSourceSignal(CFRunLoopSourceRef source) {
    atomic_store(&((HfRunLoopSource *)source)->_isSignalled, true);
}
Boolean CFRunLoopSourceIsValid(CFRunLoopSourceRef source) { return ![(HfRunLoopItem *)source isInvalid]; }
void CFRunLoopSourceInvalidate(CFRunLoopSourceRef source) { [(HfRunLoopItem *)source invalidate]; }

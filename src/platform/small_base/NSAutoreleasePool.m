// Pool objects are not entries of the runtime's pools, so that the entries are the same as under @autoreleasepool.
#import <Foundation/Foundation.h>
#import <objc/objc-arc.h>

// This thread's newest pool object. Draining a pool frees those inside it, which an exception may have skipped.
static _Thread_local NSAutoreleasePool *innermost;

@implementation NSAutoreleasePool {
    void *_token;
    NSAutoreleasePool *_outer;
    BOOL _isOpen;
}

+ (void)addObject:(id)object {
    if (object) _objc_rootAutorelease(object);
}

- (void)addObject:(id)object {
    [NSAutoreleasePool addObject:object];
}

- (instancetype)init {
    if (!(self = [super init])) return nil;
    _token = objc_autoreleasePoolPush();
    _outer = innermost;
    _isOpen = YES;
    return innermost = self;
}

- (instancetype)retain {
    [NSException raise:NSInvalidArgumentException format:@"%@ cannot be retained", self];
    return self;
}

- (instancetype)autorelease {
    [NSException raise:NSInvalidArgumentException format:@"%@ cannot be autoreleased", self];
    return self;
}

- (void)drain {
    [self release];
}

- (void)dealloc {
    NSAutoreleasePool *open = innermost;
    while (open && open != self) open = open->_outer;
    if (open) {
        objc_autoreleasePoolPop(_token);
        while (innermost != self) {
            NSAutoreleasePool *skipped = innermost;
            innermost = skipped->_outer;
            skipped->_isOpen = NO;
            [skipped release];
        }
        innermost = _outer;
    } else if (_isOpen) {
        [NSException raise:NSInternalInconsistencyException format:@"%@ belongs to another thread", self];
    }
    [super dealloc];
}

@end

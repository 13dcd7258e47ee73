// What observers and sources have in common: the loops and modes that they are in.
#import "run_loop.h"

@implementation HfRunLoopItem {
    NSHashTable *_loops; // weak; those that it has been added to. @synchronized(self) guards both.
    NSMutableSet *_modes;
}

- (instancetype)init {
    if (!(self = [super init])) return nil;
    _loops = [[NSHashTable alloc] initWithOptions:NSPointerFunctionsWeakMemory capacity:1];
    _modes = [NSMutableSet new];
    return self;
}

- (void)dealloc {
    [_loops release];
    [_modes release];
    [super dealloc];
}

- (void)addToLoop:(HfRunLoop *)loop mode:(NSString *)mode {
    @autoreleasepool {
        mode = hf_concrete_mode(mode);
        @synchronized(self) {
            if (self.isInvalid || ![loop addItem:self mode:mode]) return;
            [_loops addObject:loop];
            [_modes addObject:mode];
        }
        [self wasAddedToLoop:loop mode:mode];
    }
}

- (void)removeFromLoop:(HfRunLoop *)loop mode:(NSString *)mode {
    @autoreleasepool {
        // The loop may be the last owner.
        [[self retain] autorelease];
        mode = hf_concrete_mode(mode);
        if ([loop removeItem:self mode:mode]) [self wasRemovedFromLoop:loop mode:mode];
    }
}

- (BOOL)isInLoop:(HfRunLoop *)loop mode:(NSString *)mode {
    @autoreleasepool {
        return [[loop itemsInMode:hf_concrete_mode(mode)] containsObject:self];
    }
}

- (void)invalidate {
    @autoreleasepool {
        [[self retain] autorelease];
        NSArray *loops;
        @synchronized(self) {
            _isInvalid = YES;
            loops = _loops.allObjects;
        }
        // An invalid item is added to nothing, so the set of modes no longer changes.
        for (HfRunLoop *loop in loops)
            for (NSString *mode in _modes) [self removeFromLoop:loop mode:mode];
    }
}

- (void)wasAddedToLoop:(__unused HfRunLoop *)loop mode:(__unused NSString *)mode {
}

- (void)wasRemovedFromLoop:(__unused HfRunLoop *)loop mode:(__unused NSString *)mode {
}

- (void)observeActivity:(__unused CFRunLoopActivity)activity {
}

- (BOOL)performIfSignalled {
    return NO;
}

@end

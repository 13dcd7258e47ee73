#import "run_loop.h"

#import <stdatomic.h>

const CFRunLoopMode kCFRunLoopDefaultMode = CFSTR("NSDefaultRunLoopMode");
const CFRunLoopMode kCFRunLoopCommonModes = CFSTR("NSRunLoopCommonModes");

NSString *hf_concrete_mode(NSString *mode) {
    return [mode isEqualToString:NSRunLoopCommonModes] ? NSDefaultRunLoopMode : mode;
}

// A block from CFRunLoopPerformBlock.
@interface HfRunLoopBlock : NSObject
@property(nonatomic, copy) NSSet *modes;
@property(nonatomic, copy) void (^block)(void);
@end

@implementation HfRunLoopBlock
- (void)dealloc {
    [_modes release];
    [_block release];
    [super dealloc];
}
@end

// One run of a loop, which may be inside another.
@interface HfRun : NSObject
@property(nonatomic, copy) NSString *mode;
@property(atomic) BOOL isStopped;
// These say why Base's loop returned.
@property(nonatomic) BOOL performedSource, wasWoken;
@end

@implementation HfRun
- (void)dealloc {
    [_mode release];
    [super dealloc];
}
@end

@implementation HfRunLoop {
    // @synchronized(self) guards these four.
    NSMutableArray *_runs;
    NSMutableDictionary *_itemsByMode; // arrays sorted by `order`, which are replaced and never changed
    NSMutableArray *_blocks;
    NSMutableArray *_changes;
    atomic_bool _mustNotWait;
}

+ (HfRunLoop *)counterpartOf:(NSRunLoop *)loop {
    static const char key;
    HfRunLoop *counterpart = objc_getAssociatedObject(loop, &key);
    if (counterpart) return counterpart;
    @synchronized(self) {
        if (!objc_getAssociatedObject(loop, &key)) {
            counterpart = [HfRunLoop new];
            objc_setAssociatedObject(loop, &key, counterpart, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
            [counterpart release];
        }
        return objc_getAssociatedObject(loop, &key);
    }
}

- (instancetype)init {
    if (!(self = [super init])) return nil;
    _runs = [NSMutableArray new];
    _itemsByMode = [NSMutableDictionary new];
    _blocks = [NSMutableArray new];
    _changes = [NSMutableArray new];
    return self;
}

- (void)dealloc {
    [_runs release];
    [_itemsByMode release];
    [_blocks release];
    [_changes release];
    [super dealloc];
}

- (HfRun *)innermostRun {
    @synchronized(self) {
        return [[_runs.lastObject retain] autorelease];
    }
}

- (NSArray *)itemsInMode:(NSString *)mode {
    @synchronized(self) {
        return [[_itemsByMode[mode] retain] autorelease];
    }
}

- (BOOL)addItem:(HfRunLoopItem *)item mode:(NSString *)mode {
    @synchronized(self) {
        NSMutableArray *items = [NSMutableArray arrayWithArray:_itemsByMode[mode] ?: @[]];
        if ([items containsObject:item]) return NO;
        NSUInteger index = items.count;
        while (index > 0 && ((HfRunLoopItem *)items[index - 1]).order > item.order) index--;
        [items insertObject:item atIndex:index];
        _itemsByMode[mode] = items;
        return YES;
    }
}

- (BOOL)removeItem:(HfRunLoopItem *)item mode:(NSString *)mode {
    @synchronized(self) {
        if (![_itemsByMode[mode] containsObject:item]) return NO;
        NSMutableArray *items = [NSMutableArray arrayWithArray:_itemsByMode[mode]];
        [items removeObject:item];
        _itemsByMode[mode] = items;
        return YES;
    }
}

- (void)addBlock:(HfRunLoopBlock *)block {
    @synchronized(self) {
        [_blocks addObject:block];
    }
}

- (void)didWake {
    self.innermostRun.wasWoken = YES;
}

- (void)wake {
    // The loop looks at this flag last before it waits. If the flag was already set, it has yet to.
    if (atomic_exchange(&_mustNotWait, true)) return;
    @autoreleasepool {
        NSThread *thread = self.thread;
        NSString *mode = self.innermostRun.mode;
        if (!mode || !thread || thread == [NSThread currentThread]) return;
        @try {
            [self performSelector:@selector(didWake) onThread:thread withObject:nil waitUntilDone:NO modes:@[ mode ]];
        } @catch (NSException *exception) {
            if (!thread.isFinished) @throw;
        }
    }
}

- (void)change:(void (^)(NSRunLoop *loop))change {
    @autoreleasepool {
        @synchronized(self) {
            [_changes addObject:[[change copy] autorelease]];
        }
        if (self.thread == [NSThread currentThread] && !self.innermostRun)
            [self applyChanges];
        else
            [self wake];
    }
}

- (void)applyChanges {
    NSArray *changes;
    @synchronized(self) {
        if (_changes.count == 0) return;
        changes = [_changes autorelease];
        _changes = [NSMutableArray new];
    }
    for (void (^change)(NSRunLoop *) in changes) change([NSRunLoop currentRunLoop]);
}

- (void)performBlocksInMode:(NSString *)mode {
    NSMutableArray *due = [NSMutableArray array];
    @synchronized(self) {
        if (_blocks.count == 0) return;
        NSArray *all = [_blocks autorelease];
        _blocks = [NSMutableArray new];
        for (HfRunLoopBlock *block in all) [[block.modes containsObject:mode] ? due : _blocks addObject:block];
    }
    for (HfRunLoopBlock *block in due) @autoreleasepool {
            block.block();
        }
}

// An item's callback may remove the items after it.
- (void)eachItemInMode:(NSString *)mode do:(void (^NS_NOESCAPE)(HfRunLoopItem *item))visit {
    NSArray *items = [self itemsInMode:mode];
    for (HfRunLoopItem *item in items)
        if ([self itemsInMode:mode] == items || [item isInLoop:self mode:mode]) visit(item);
}

- (void)tellObservers:(CFRunLoopActivity)activity mode:(NSString *)mode {
    [self eachItemInMode:mode
                      do:^(HfRunLoopItem *item) {
                          [item observeActivity:activity];
                      }];
}

- (void)performWorkInMode:(NSString *)mode {
    [self performBlocksInMode:mode];
    [self eachItemInMode:mode
                      do:^(HfRunLoopItem *item) {
                          if ([item performIfSignalled]) self.innermostRun.performedSource = YES;
                      }];
    [self applyChanges];
}

- (void)beginRunInMode:(NSString *)mode {
    self.thread = [NSThread currentThread];
    HfRun *run = [[HfRun new] autorelease];
    run.mode = mode;
    @synchronized(self) {
        [_runs addObject:run];
    }
    // Whatever a wake before this run was for is seen to below.
    atomic_store(&_mustNotWait, false);
    [self tellObservers:kCFRunLoopEntry mode:mode];
    // Base ends the run at once if it finds no timers or inputs.
    [self performBlocksInMode:mode];
    [self applyChanges];
}

- (void)endRunInMode:(NSString *)mode {
    @synchronized(self) {
        [_runs removeLastObject];
    }
    [self applyChanges];
    [self tellObservers:kCFRunLoopExit mode:mode];
    // This run may have used up a wake that was meant for the one outside it.
    if (self.innermostRun) atomic_store(&_mustNotWait, true);
}

// Returns whether the loop should return without waiting.
- (BOOL)prepareToWaitInMode:(NSString *)mode {
    // Timers may have left work.
    [self performWorkInMode:mode];
    HfRun *run = self.innermostRun;
    if (run.isStopped || run.performedSource) return YES;
    [self tellObservers:kCFRunLoopBeforeWaiting mode:mode];
    if (!atomic_exchange(&_mustNotWait, false) && !run.isStopped) return NO;
    run.wasWoken = YES;
    return YES;
}

- (BOOL)passActivity:(CFRunLoopActivity)activity inMode:(NSString *)mode {
    switch (activity) {
    case kCFRunLoopEntry: [self beginRunInMode:mode]; break;
    case kCFRunLoopExit: [self endRunInMode:mode]; break;
    case kCFRunLoopBeforeWaiting: return [self prepareToWaitInMode:mode];
    case kCFRunLoopBeforeTimers:
        [self tellObservers:kCFRunLoopBeforeTimers mode:mode];
        [self tellObservers:kCFRunLoopBeforeSources mode:mode];
        [self performWorkInMode:mode];
        break;
    default: [self tellObservers:activity mode:mode];
    }
    return NO;
}

// Makes one pass through Base's loop. Returns the result of the run, or 0 if it goes on.
- (CFRunLoopRunResult)passUntil:(NSDate *)deadline returnsAfterSource:(bool)returnsAfterSource {
    NSRunLoop *loop = [NSRunLoop currentRunLoop];
    HfRun *run = self.innermostRun;
    run.performedSource = NO;
    run.wasWoken = NO;
    [self applyChanges];
    // Base returns before the deadline only after an input, a wake, or the last timer.
    if (!run.isStopped) [loop acceptInputForMode:run.mode beforeDate:deadline];
    if (run.isStopped) return kCFRunLoopRunStopped;
    if (returnsAfterSource && run.performedSource) return kCFRunLoopRunHandledSource;

    [self applyChanges];
    bool hasInputs = [loop limitDateForMode:run.mode] != nil;
    if (run.isStopped) return kCFRunLoopRunStopped;
    if (!hasInputs) return kCFRunLoopRunFinished;
    if (deadline.timeIntervalSinceNow <= 0) return kCFRunLoopRunTimedOut;
    return returnsAfterSource && !run.wasWoken ? kCFRunLoopRunHandledSource : 0;
}

@end

@implementation NSRunLoop (CFRunLoop)

- (CFRunLoopRef)getCFRunLoop {
    return (CFRunLoopRef)[HfRunLoop counterpartOf:self];
}

- (BOOL)_passActivity:(unsigned)activity inMode:(NSString *)mode {
    @autoreleasepool {
        return [[HfRunLoop counterpartOf:self] passActivity:activity inMode:mode];
    }
}

@end

CFTypeID CFRunLoopGetTypeID(void) { return (CFTypeID)[HfRunLoop class]; }

CFRunLoopRef CFRunLoopGetCurrent(void) {
    @autoreleasepool {
        HfRunLoop *loop = [HfRunLoop counterpartOf:[NSRunLoop currentRunLoop]];
        loop.thread = [NSThread currentThread];
        return (CFRunLoopRef)loop;
    }
}

CFRunLoopRef CFRunLoopGetMain(void) {
    @autoreleasepool {
        return [[NSRunLoop mainRunLoop] getCFRunLoop];
    }
}

CFRunLoopMode CFRunLoopCopyCurrentMode(CFRunLoopRef loop) { return HF_RETAINED([(HfRunLoop *)loop innermostRun].mode); }

CFRunLoopRunResult CFRunLoopRunInMode(CFRunLoopMode mode, CFTimeInterval seconds, Boolean returnAfterSourceHandled) {
    HfRunLoop *loop = (HfRunLoop *)CFRunLoopGetCurrent();
    CFRunLoopRunResult result = 0;
    @autoreleasepool {
        NSDate *deadline = [NSDate dateWithTimeIntervalSinceNow:seconds];
        @try {
            [loop beginRunInMode:(NSString *)mode];
            while (!result) @autoreleasepool {
                    result = [loop passUntil:deadline returnsAfterSource:returnAfterSourceHandled];
                }
        } @finally {
            [loop endRunInMode:(NSString *)mode];
        }
    }
    return result;
}

void CFRunLoopRun(void) {
    const CFTimeInterval year = 365 * 24 * 3600;
    while (CFRunLoopRunInMode(kCFRunLoopDefaultMode, year, false) == kCFRunLoopRunTimedOut) continue;
}

void CFRunLoopStop(CFRunLoopRef loop) {
    @autoreleasepool {
        [(HfRunLoop *)loop innermostRun].isStopped = YES;
    }
    CFRunLoopWakeUp(loop);
}

void CFRunLoopWakeUp(CFRunLoopRef loop) { [(HfRunLoop *)loop wake]; }

void CFRunLoopPerformBlock(CFRunLoopRef loop, CFTypeRef modes, void (^block)(void)) {
    @autoreleasepool {
        NSMutableSet *concrete = [NSMutableSet set];
        id given = [(id)modes isKindOfClass:[NSString class]] ? @[ (id)modes ] : (id)modes;
        for (NSString *mode in given) [concrete addObject:hf_concrete_mode(mode)];
        HfRunLoopBlock *pending = [[HfRunLoopBlock new] autorelease];
        pending.modes = concrete;
        pending.block = block;
        [(HfRunLoop *)loop addBlock:pending];
    }
}

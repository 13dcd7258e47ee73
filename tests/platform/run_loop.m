// CFRunLoop is the thread's NSRunLoop. The long timeouts here end a run only if something has gone wrong.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"
#import <pthread.h>

enum { TOO_LONG = 30 };

static CFRunLoopTimerRef add_timer(CFTimeInterval interval, void (^block)(CFRunLoopTimerRef timer)) {
    CFRunLoopTimerRef timer = CFRunLoopTimerCreateWithHandler(NULL, CFAbsoluteTimeGetCurrent(), interval, 0, 0, block);
    CFRunLoopAddTimer(CFRunLoopGetCurrent(), timer, kCFRunLoopCommonModes);
    return (CFRunLoopTimerRef)CFAutorelease(timer);
}

static CFRunLoopObserverRef add_observer(CFOptionFlags activities, bool repeats, CFIndex order,
                                         void (^block)(CFRunLoopObserverRef observer, CFRunLoopActivity activity)) {
    CFRunLoopObserverRef observer = CFRunLoopObserverCreateWithHandler(NULL, activities, repeats, order, block);
    CFRunLoopAddObserver(CFRunLoopGetCurrent(), observer, kCFRunLoopDefaultMode);
    return (CFRunLoopObserverRef)CFAutorelease(observer);
}

static CFRunLoopRunResult run(void) { return CFRunLoopRunInMode(kCFRunLoopDefaultMode, TOO_LONG, false); }

static void observers(void) {
    CFRunLoopRef loop = CFRunLoopGetCurrent();
    CHECK(loop == CFRunLoopGetMain() && loop == [[NSRunLoop mainRunLoop] getCFRunLoop]);
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, false), kCFRunLoopRunTimedOut);
    CHECK_EQUAL(CFRunLoopRunInMode(CFSTR("empty"), TOO_LONG, false), kCFRunLoopRunFinished);

    CFRunLoopObserverRef all =
        add_observer(kCFRunLoopAllActivities, true, 2, ^(CFRunLoopObserverRef _, CFRunLoopActivity activity) {
            note("%lu", activity);
            if (activity == kCFRunLoopBeforeWaiting) CFRunLoopStop(loop);
        });
    CFRunLoopObserverRef once =
        add_observer(kCFRunLoopEntry, false, 1, ^(CFRunLoopObserverRef _, CFRunLoopActivity activity) {
            note("once");
        });
    CHECK_EQUAL(run(), kCFRunLoopRunStopped);
    CHECK_NOTES("once 1 2 4 32 64 128");
    CHECK(!CFRunLoopObserverIsValid(once) && !CFRunLoopContainsObserver(loop, once, kCFRunLoopDefaultMode));
    [[NSRunLoop currentRunLoop] runMode:NSDefaultRunLoopMode beforeDate:[NSDate distantFuture]];
    CHECK_NOTES("1 2 4 32 64 128");
    CFRunLoopRemoveObserver(loop, all, kCFRunLoopDefaultMode);
}

static void *timers(void *unused) {
    @autoreleasepool {
        CFRunLoopRef loop = CFRunLoopGetCurrent();
        // A stop concerns only the run that is under way.
        CFRunLoopStop(loop);
        __block int firings = 0;
        CFRunLoopTimerRef repeating = add_timer(0.001, ^(CFRunLoopTimerRef timer) {
            if (++firings == 3) CFRunLoopRemoveTimer(loop, timer, kCFRunLoopDefaultMode);
        });
        CHECK_EQUAL(run(), kCFRunLoopRunFinished);
        CHECK(firings == 3 && CFRunLoopTimerIsValid(repeating));
        CFRunLoopTimerInvalidate(repeating);

        add_timer(0, ^(CFRunLoopTimerRef first) {
            add_timer(0, ^(CFRunLoopTimerRef second) {
                note("second");
            });
        });
        [[NSRunLoop currentRunLoop] run];
        CHECK_NOTES("second");

        CFRunLoopAddTimer(loop,
                          (CFRunLoopTimerRef)CFAutorelease(CFRunLoopTimerCreateWithHandler(NULL, 1e10, 0, 0, 0, nil)),
                          kCFRunLoopDefaultMode);
        add_timer(0, ^(CFRunLoopTimerRef timer) {
            CFRunLoopPerformBlock(loop, kCFRunLoopDefaultMode, ^{
                CFRunLoopStop(loop);
            });
            CHECK_EQUAL(run(), kCFRunLoopRunStopped);
            add_timer(0, ^(CFRunLoopTimerRef inner) {
                note("after the inner run");
                CFRunLoopStop(loop);
            });
        });
        CFRunLoopRun();
        CHECK_NOTES("after the inner run");
    }
    return unused;
}

static dispatch_semaphore_t step;
static NSRunLoop *worker_loop;

static void finish_step(void *info) { dispatch_semaphore_signal(step); }

static void *work(void *source) {
    @autoreleasepool {
        worker_loop = [NSRunLoop currentRunLoop];
        CFRunLoopAddSource(CFRunLoopGetCurrent(), source, kCFRunLoopDefaultMode);
        finish_step(NULL);
        CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, TOO_LONG, true), kCFRunLoopRunHandledSource);
        // This ends with the source.
        [worker_loop run];
    }
    return NULL;
}

static void other_threads(void) {
    step = dispatch_semaphore_create(0);
    deaths = 0;
    CFRunLoopSourceContext context = {
        .info = (void *)CFBridgingRetain([Cat new]), .release = CFRelease, .perform = finish_step};
    CFRunLoopSourceRef source = CFRunLoopSourceCreate(NULL, 0, &context);
    pthread_t thread;
    pthread_create(&thread, NULL, work, source);
    dispatch_semaphore_wait(step, DISPATCH_TIME_FOREVER);
    CFRunLoopRef loop = [worker_loop getCFRunLoop];
    for (int i = 0; i < 300; i++) @autoreleasepool {
            if (i % 3 == 0) {
                CFRunLoopSourceSignal(source);
                CFRunLoopWakeUp(loop);
            } else if (i % 3 == 1) {
                CFRunLoopPerformBlock(loop, kCFRunLoopCommonModes, ^{
                    finish_step(NULL);
                });
                CFRunLoopWakeUp(loop);
            } else {
                CFRunLoopTimerRef timer = CFRunLoopTimerCreateWithHandler(NULL, 0, 0, 0, 0, ^(CFRunLoopTimerRef _) {
                    finish_step(NULL);
                });
                CFRunLoopAddTimer(loop, timer, kCFRunLoopDefaultMode);
                CFRelease(timer);
            }
            dispatch_semaphore_wait(step, DISPATCH_TIME_FOREVER);
        }
    CFRunLoopSourceInvalidate(source);
    pthread_join(thread, NULL);
    CFRelease(source);
    CHECK_EQUAL(deaths, 1);
}

int main(void) {
    @autoreleasepool {
        observers();
        pthread_t thread;
        pthread_create(&thread, NULL, timers, NULL);
        pthread_join(thread, NULL);
        other_threads();
    }
}

// usage: mistakes NAME
// Makes one real mistake, for a checker to find.
#import "threads.h"
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Box : NSObject {
  @public
    long contents;
    id other;
}
@end
@implementation Box
@end

static void use_after_free(void) {
    __unsafe_unretained Box *dangling;
    {
        Box *box = [Box new];
        dangling = box;
    }
    dangling->contents = 1;
}

static void overflow(void) {
    Box *box = [Box new];
    ((char *)(__bridge void *)box)[class_getInstanceSize([Box class])] = 1;
}

// Neither the weak variable, nor the side record, nor the pool that it went through may hide the leak.
static void leak(void) {
    static __weak id observer;
    @autoreleasepool {
        __autoreleasing Box *box = [Box new];
        observer = box->other = box;
        objc_setAssociatedObject(box, &observer, [Box new], OBJC_ASSOCIATION_RETAIN);
    }
}

static void leak_block(void) {
    __block Task task = nil;
    task = ^{
        (void)task;
    };
}

static void race(void) {
    static Box *box;
    static pthread_barrier_t barrier;
    box = [Box new];
    pthread_barrier_init(&barrier, NULL, 2);
    on_threads(2, ^{
        Box *own = box;
        pthread_barrier_wait(&barrier);
        for (int round = 0; round < 10; round++) {
            own->contents++;
            usleep(1000);
        }
    });
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*make)(void);
    } mistakes[] = {{"use_after_free", use_after_free},
                    {"overflow", overflow},
                    {"leak", leak},
                    {"leak_block", leak_block},
                    {"race", race}};
    // On a thread that then ends, so that no stale pointer stays on a stack.
    on_threads(1, ^{
        for (size_t index = 0; index < sizeof mistakes / sizeof *mistakes; index++)
            if (strcmp(mistakes[index].name, arguments[1]) == 0) mistakes[index].make();
    });
}

// +initialize runs once for each class, superclass first, before its first message, and other threads wait for it.
#import "raises.h"
#import "threads.h"
#include <stdatomic.h>

@interface Parent : NSObject
@end
@implementation Parent
+ (void)initialize {
    note("%s", class_getName(self));
}
+ (void)ping {
    note("ping");
}
@end

@interface Child : Parent
@end
@implementation Child
@end

@interface Sibling : Parent
@end
@implementation Sibling
+ (void)initialize {
    note("begin");
    [self ping];
    (void)[self new];
    note("end");
}
@end

@interface Cousin : Parent
@end
@implementation Cousin
@end

static int slow_runs, slow_value;

@interface Slow : NSObject
@end
@interface SlowChild : Slow
@end
@implementation Slow
+ (int)value {
    return slow_value;
}
+ (void)initialize {
    if (self != [Slow class]) return;
    slow_runs++;
    // These must not open the way for other threads.
    [self value];
    [SlowChild value];
    usleep(20000);
    slow_value = 7;
}
@end
@implementation SlowChild
@end

// Each of these needs the other, and two threads start one each.
static pthread_barrier_t both_started;

@interface Hen : NSObject
@end
@interface Egg : NSObject
@end
@implementation Hen
+ (void)initialize {
    pthread_barrier_wait(&both_started);
    [Egg class];
}
@end
@implementation Egg
+ (void)initialize {
    pthread_barrier_wait(&both_started);
    [Hen class];
}
@end

@interface Thrower : Parent
@end
@implementation Thrower
+ (void)initialize {
    [NSException raise:NSGenericException format:@"not today"];
}
@end

static void check_threads(void) {
    static atomic_int turn;
    on_threads(6, ^{
        int mine = turn++;
        usleep((useconds_t)mine * 2000);
        CHECK_EQUAL(mine % 2 ? [SlowChild value] : [Slow value], 7);
    });
    CHECK_EQUAL(slow_runs, 1);

    pthread_barrier_init(&both_started, NULL, 2);
    on_threads(2, ^{
        CHECK(turn++ % 2 ? [Hen new] : [Egg new]);
    });
}

int main(void) {
    // Reflection sends no message.
    Class child = objc_getClass("Child");
    CHECK(class_getClassMethod(child, @selector(ping)) && class_getInstanceSize(child) == 8);
    CHECK_NOTES("");

    [Child ping];
    [Child ping];
    [Parent ping];
    CHECK_NOTES("Parent Child ping ping ping");
    (void)[[Sibling alloc] init];
    CHECK_NOTES("begin ping end");
    // The first message may be to an instance.
    CHECK([class_createInstance(objc_getClass("Cousin"), 0) hash]);
    CHECK_NOTES("Cousin");

    check_threads();

    @autoreleasepool {
        CHECK_RAISES(NSGenericException, "not today", [Thrower ping]);
    }
    on_threads(1, ^{
        [Thrower ping];
    });
    CHECK_NOTES("ping");
}

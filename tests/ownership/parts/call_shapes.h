// An object returned to an ARC caller stays out of the pool, wherever the call stands and however the callee ends.
#pragma once
#import "cat.h"

#define NOINLINE __attribute__((noinline))

static volatile int choice;

@interface Litter : NSObject
@property(atomic, strong) Cat *eldest;
@property(nonatomic, weak) Cat *favourite;
@end
@implementation Litter
+ (Cat *)cat {
    return [Cat new];
}
+ (Cat *)catFromTry {
    @try {
        return [self cat];
    } @finally {
        choice = 0;
    }
}
+ (Cat *)catFromMonitor {
    @synchronized(self) {
        return [self cat];
    }
}
+ (Cat *)catBesideWeak {
    Cat *cat = [self cat];
    __weak Cat *watcher = cat;
    return watcher;
}
+ (Cat *)catBesideArray:(int)length, ... {
    volatile char *bytes = (char *)__builtin_alloca(length);
    bytes[0] = 0;
    return [self cat];
}
+ (Cat *)catWith:(long)a plus:(long)b plus:(long)c plus:(long)d plus:(long)e plus:(long)f plus:(long)g {
    return [self cat];
}
@end

static NOINLINE Cat *cat_from_function(void) { return [Litter cat]; }
static NOINLINE void use(id object) { CHECK(object); }

#define CHECK_HANDED_OVER(expression)                                                                                  \
    do {                                                                                                               \
        use(expression);                                                                                               \
        CHECK_EQUAL(PENDING(), 0);                                                                                     \
    } while (0)

#define MAKE_EVERY_CALL(litter, block)                                                                                 \
    do {                                                                                                               \
        CHECK_HANDED_OVER([Litter cat]);                                                                               \
        CHECK_HANDED_OVER([Litter catFromTry]);                                                                        \
        CHECK_HANDED_OVER([Litter catFromMonitor]);                                                                    \
        CHECK_HANDED_OVER([Litter catBesideWeak]);                                                                     \
        CHECK_HANDED_OVER(([Litter catBesideArray:choice + 1, 2]));                                                    \
        CHECK_HANDED_OVER([Litter catWith:1 plus:2 plus:3 plus:4 plus:5 plus:6 plus:7]);                               \
        CHECK_HANDED_OVER(cat_from_function());                                                                        \
        CHECK_HANDED_OVER(block());                                                                                    \
        CHECK_HANDED_OVER((litter).eldest);                                                                            \
        CHECK_HANDED_OVER((litter).favourite);                                                                         \
        CHECK_HANDED_OVER(choice ? cat_from_function() : [Litter cat]);                                                \
        [Litter cat];                                                                                                  \
        CHECK_EQUAL(PENDING(), 0);                                                                                     \
    } while (0)

typedef Cat * (^Maker)(void);

static NOINLINE void plainly(Litter *litter, Maker block) { MAKE_EVERY_CALL(litter, block); }

static NOINLINE void in_try(Litter *litter, Maker block) {
    @try {
        MAKE_EVERY_CALL(litter, block);
    } @catch (id error) {
        CHECK(!error);
    }
}

static NOINLINE void in_monitor(Litter *litter, Maker block) {
    @synchronized(litter) {
        MAKE_EVERY_CALL(litter, block);
    }
}

// The large frame gives the spills their long encodings.
static NOINLINE void beside_weak_local(Litter *litter, Maker block) {
    volatile char bytes[40000];
    bytes[0] = 0;
    __weak Litter *watcher = litter;
    MAKE_EVERY_CALL(watcher, block);
}

#ifdef __cplusplus
extern "C" {
#endif
id keep_in_global(void), keep_through_pointer(void **place), keep_if(int wanted);
id make_cat(void) { return [Cat new]; }
#ifdef __cplusplus
}
#endif

static void with_callers_that_keep_it(void) {
    void *place;
    int before = deaths;
    use(keep_in_global());
    use(keep_through_pointer(&place));
    use(keep_if(1));
    CHECK_EQUAL(deaths, before);
}

int main(void) {
    @autoreleasepool {
        Litter *litter = [Litter new];
        litter.favourite = litter.eldest = [Cat new];
        Maker block = ^{
            return [Litter cat];
        };
        plainly(litter, block);
        in_try(litter, block);
        in_monitor(litter, block);
        beside_weak_local(litter, block);
        with_callers_that_keep_it();
    }
}

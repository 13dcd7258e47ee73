// Pools nest for each thread, and a token is a position that can be popped any number of times.
#import "cat.h"
#import "threads.h"

// Its death autoreleases more objects.
@interface Hydra : Cat
@property int heads;
@end
@implementation Hydra
- (void)dealloc {
    for (int i = 0; i < _heads; i++) [[Hydra new] autorelease].heads = i == 0 ? _heads / 2 : 0;
    @autoreleasepool {
        [[Cat new] autorelease];
    }
    deaths--;
    [super dealloc];
}
@end

static void check_tokens(void) {
    void *outer = objc_autoreleasePoolPush();
    [[Cat new] autorelease];
    void *inner = objc_autoreleasePoolPush();
    for (int round = 1; round <= 3; round++) {
        for (int i = 0; i < 5000; i++) [[Cat new] autorelease];
        objc_autoreleasePoolPop(inner);
        CHECK(deaths == 5000 * round && PENDING() == 1);
    }
    [[Cat new] autorelease];
    objc_autoreleasePoolPop(outer);
    objc_autoreleasePoolPop(inner);
    CHECK(deaths == 15002 && PENDING() == 0);
}

static void check_printing(void) {
    @autoreleasepool {
        Cat *cat = [[Cat new] autorelease];
        Hydra *hydra = [[Hydra new] autorelease];
        FILE *capture = capture_stderr();
        _objc_autoreleasePoolPrint();
        char expected[128];
        snprintf(expected, sizeof expected, "%p  Cat\n  %p  Hydra\n", (void *)cat, (void *)hydra);
        CHECK(strstr(captured_stderr(capture), expected));
    }
}

static void autorelease_late(void *value) { [[Cat new] autorelease]; }

static void check_threads(void) {
    static pthread_key_t key;
    pthread_key_create(&key, autorelease_late);
    void *token = objc_autoreleasePoolPush();
    [[Cat new] autorelease];
    // A thread's exit ends its pools, and releases what had no pool, even in another library's destructor.
    on_threads(1, ^{
        CHECK_EQUAL(PENDING(), 0);
        [[Cat new] autorelease];
        objc_autoreleasePoolPush();
        [[Cat new] autorelease];
        pthread_setspecific(key, &key);
    });
    CHECK(deaths == 3 && PENDING() == 1);

    FILE *capture = capture_stderr();
    on_threads(1, ^{
        objc_autoreleasePoolPop(token);
    });
    CHECK(strstr(captured_stderr(capture), "thread") && deaths == 3);
    objc_autoreleasePoolPop(token);
    CHECK_EQUAL(deaths, 4);
}

int main(void) {
    check_tokens();
    check_printing();
    deaths = 0;
    @autoreleasepool {
        [[Hydra new] autorelease].heads = 1024;
    }
    CHECK(deaths == 2048 && PENDING() == 0);
    deaths = 0;
    check_threads();
}

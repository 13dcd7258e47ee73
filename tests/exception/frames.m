// A handler finds its variables and its stack as it left them, whatever the shape of the frames that were unwound.
// test: flags -O2
#import "cat.h"
#import "parts/routes.h"
#include <pthread.h>

#define OPAQUE __attribute__((noinline, disable_tail_calls))

static Cat *cat;
static volatile long seed = 3;

// Needs every preserved register for itself.
static OPAQUE void busy(void (*next)(void)) {
    long a = seed, b = seed, c = seed, d = seed, e = seed, f = seed, g = seed, h = seed, i = seed, j = seed, k = seed;
    double p = (double)seed, q = (double)seed, r = (double)seed, s = (double)seed, t = (double)seed, u = (double)seed,
           v = (double)seed, w = (double)seed;
    next();
    seed = a + b * c + d * e + f * g + h * i + j * k + (long)(p / q + r / s + t / u + v / w);
}

static OPAQUE void plain(void) { throw_object(cat); }
static OPAQUE void crowded(void) { busy(plain); }

static OPAQUE void realigned(void) {
    _Alignas(256) volatile char fixed[100000];
    volatile char variable[seed];
    fixed[0] = variable[0] = 0;
    crowded();
    seed = fixed[0] + variable[0];
}

#ifdef __GLIBC__ // musl has no unwind tables
static int compare_by_throwing(const void *first, const void *second) { return crowded(), 0; }
static OPAQUE void through_libc(void) { qsort((int[]){1, 2}, 2, sizeof(int), compare_by_throwing); }
#else
#define through_libc crowded
#endif

static OPAQUE void descend(int depth) { depth ? descend(depth - 1) : crowded(); }
static OPAQUE void deep(void) { descend(2000); }

static void forget(const int *unused) { seed = 3; }
static OPAQUE void with_cleanup(void) {
    __attribute__((cleanup(forget), unused)) int guard = 0;
    realigned();
}

// Has arguments on the stack, which the caller has pushed but not popped when the exception arrives.
OPAQUE void call(void (*next)(void), long a, long b, long c, long d, long e, long f, long g, long h, long i) {
    next();
    seed = a + b + c + d + e + f + g + h + i;
}

static OPAQUE void catch_from(void (*thrower)(void)) {
    long a = seed + 1, b = seed + 2, c = seed + 3, d = seed + 4, e = seed + 5, f = seed + 6, g = seed + 7, h = seed + 8;
    double p = (double)seed / 2, q = (double)seed / 4, r = (double)seed / 8, s = (double)seed / 16;
    volatile long on_stack = 42;
    int caught = 0;
    for (int round = 0; round < 3; round++) {
        @try {
            call(thrower, a, b, c, d, e, f, g, h, round);
        } @catch (Cat *exception) {
            caught += exception == cat;
        }
    }
    CHECK(caught == 3 && on_stack == 42);
    CHECK(a == 4 && b == 5 && c == 6 && d == 7 && e == 8 && f == 9 && g == 10 && h == 11);
    CHECK(p == 1.5 && q == 0.75 && r == 0.375 && s == 0.1875);
}

static void every_shape(void) {
    void (*throwers[])(void) = {plain, crowded, realigned, through_libc, deep, with_cleanup};
    for (size_t i = 0; i < sizeof throwers / sizeof *throwers; i++) catch_from(throwers[i]);
}

static void *throw_often(void *unused) {
    @autoreleasepool {
        for (int i = 0; i < 200; i++) catch_from(crowded);
    }
    return NULL;
}

int main(void) {
    cat = [Cat new];
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) CHECK_EQUAL(pthread_create(&threads[i], NULL, throw_often, NULL), 0);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    along_both_routes(every_shape);
}

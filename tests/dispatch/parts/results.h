// A whole program that sends messages with every class of result: plainly, to super, forwarded, and to nil.
#import "check.h"
#import <Foundation/Foundation.h>
#include <fenv.h>

typedef struct {
    long a, b;
} Pair;
typedef struct {
    double a, b;
} Point;
typedef struct {
    long a;
    double b;
} Mixed;
typedef struct {
    double a, b, c, d;
} Rectangle;
typedef struct {
    long a, middle[8], b;
} Large;
typedef int Vector __attribute__((vector_size(16)));

// name, type, a value made from n, and the sum of the parts of r
#define EACH_RESULT(X)                                                                                                 \
    X(byte, signed char, (signed char)n, r)                                                                            \
    X(integer, long, n, r)                                                                                             \
    X(huge, __int128, (__int128)n << 64, (long)(r >> 64) + (long)r)                                                    \
    X(single, float, n, r)                                                                                             \
    X(real, double, n, r)                                                                                              \
    X(extended, long double, n, r)                                                                                     \
    X(complex, _Complex double, __builtin_complex(n - 1.0, 1.0), __real__ r + __imag__ r)                              \
    X(extendedComplex, _Complex long double, __builtin_complex(n - 1.0L, 1.0L), __real__ r + __imag__ r)               \
    X(pair, Pair, ((Pair){n - 1, 1}), r.a + r.b)                                                                       \
    X(point, Point, ((Point){n - 1, 1}), r.a + r.b)                                                                    \
    X(mixed, Mixed, ((Mixed){n - 1, 1}), r.a + r.b)                                                                    \
    X(rectangle, Rectangle, ((Rectangle){n - 3, 1, 1, 1}), r.a + r.b + r.c + r.d)                                      \
    X(large, Large, ((Large){.a = n - 1, .b = 1}), r.a + r.b)                                                          \
    X(vector, Vector, ((Vector){n - 1, 0, 0, 1}), r[0] + r[3])

// The arguments fill the registers that a result comes back in.
#define SIGNATURE(name, type) -(type)name : (int)n a : (double)a b : (double)b c : (double)c d : (double)d
#define ARGUMENTS(name, n)                                                                                             \
    name:                                                                                                              \
    n a : 1 b : 2 c : 3 d : 4
#define DEFINE(name, type, value, sum)                                                                                 \
    SIGNATURE(name, type) {                                                                                            \
        CHECK(a + b + c + d == 10 && sel_isEqual(_cmd, @selector(name:a:b:c:d:)));                                     \
        return value;                                                                                                  \
    }
#define OVERRIDE(name, type, value, sum)                                                                               \
    SIGNATURE(name, type) { return [super ARGUMENTS(name, n + 1)]; }
#define SEND(name, type, value, sum)                                                                                   \
    {                                                                                                                  \
        type r = [receiver ARGUMENTS(name, 5)];                                                                        \
        CHECK_EQUAL(sum, expected);                                                                                    \
    }

@interface Source : NSObject
@end
@implementation Source
EACH_RESULT(DEFINE)
@end

@interface Heir : Source
@end
@implementation Heir
EACH_RESULT(OVERRIDE)
@end

@interface Proxy : NSObject
@property id target;
@end
@implementation Proxy
- (id)forwardingTargetForSelector:(SEL)selector {
    return self.target;
}
@end

// The inherited methods that this class calls do not exist, so its messages to super are forwarded.
@interface Proxy (Forwarded)
#define DECLARE(name, type, value, sum) SIGNATURE(name, type);
EACH_RESULT(DECLARE)
@end
@interface ProxyHeir : Proxy
@end
@implementation ProxyHeir
EACH_RESULT(OVERRIDE)
@end

__attribute__((noinline)) static void check_results(Source *receiver, long expected) {
    // More rounds than the x87 stack has registers.
    for (int round = 0; round < 10; round++) {
        EACH_RESULT(SEND)
    }
}

int main(void) {
    Proxy *proxy = [Proxy new], *heir = [ProxyHeir new];
    proxy.target = [Source new];
    heir.target = proxy;
    check_results([Source new], 5);
    check_results([Heir new], 6);
    check_results((id)proxy, 5);
    check_results((id)heir, 6);
    check_results(nil, 0);
    CHECK(!fetestexcept(FE_INVALID));
}

// NSInvocation and forwarding: the types that they carry, the blocks that they call, and what they own.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"
#import "outcomes.h"
#import "raises.h"
#import <objc/blocks_runtime.h>

typedef struct {
    float parts[3];
} Vector;
typedef struct {
    char name[5];
    double weight;
} Parcel;
typedef struct {
    unsigned low : 3, high : 20;
    float level;
} Packed;
typedef union {
    double real;
    char bytes[12];
} Either;
typedef struct {
    long values[9];
} Large;

// clang-format off
#define EACH_TYPE(APPLY)                                                                                               \
    APPLY(Vector, vector, parts[2], 2.5) APPLY(Parcel, parcel, weight, 7.25) APPLY(Packed, packed, level, 0.5)        \
    APPLY(Either, either, bytes[11], 9) APPLY(Large, large, values[8], -3)
// clang-format on

// Returns its argument, after one of each class of register.
@interface Echo : NSObject
@end
@implementation Echo
#define DEFINE_ECHO(Type, name, field, value)                                                                          \
    -(Type)name : (Type)argument after : (double)real and : (int)integer {                                             \
        CHECK(real == 1.5 && integer == 2 && argument.field == (value));                                               \
        return argument;                                                                                               \
    }
EACH_TYPE(DEFINE_ECHO)
- (long double)twice:(long double)value {
    return 2 * value;
}
- (_Complex double)conjugate:(_Complex double)value {
    return ~value;
}
- (int)last:(int[4])values {
    return values[3];
}
- (id)object:(id)object text:(const char *)text block:(id (^)(void))block {
    return @[ object, @(text), block() ];
}
- (Cat *)cat {
    return [Cat new];
}
- (SEL)selector {
    return _cmd;
}
@end

@interface Relay : NSObject
@property(nonatomic) id target;
@property(nonatomic) NSInvocation *last;
@property(nonatomic) int questions;
@end
@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    self.questions++;
    return [Echo instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    self.last = invocation;
    if (self.target) [invocation invokeWithTarget:self.target];
}
- (void)doesNotRecognizeSelector:(SEL)selector {
    [NSException raise:@"Unknown" format:@"%s", sel_getName(selector)];
}
@end

static NSInvocation *invocation_of(SEL selector) {
    NSInvocation *call =
        [NSInvocation invocationWithMethodSignature:[Echo instanceMethodSignatureForSelector:selector]];
    call.selector = selector;
    return call;
}

static void every_type_is_forwarded(void) {
    Relay *relay = [Relay new];
    Echo *echo = (Echo *)relay;
#define CHECK_ECHO(Type, name, field, value)                                                                           \
    relay.target = [Echo new];                                                                                         \
    CHECK([echo name:(Type){.field = (value)} after:1.5 and:2].field == (value));                                      \
    [relay.last invoke];                                                                                               \
    relay.target = nil;                                                                                                \
    CHECK([echo name:(Type){.field = (value)} after:1.5 and:2].field == 0);
    EACH_TYPE(CHECK_ECHO)
    CHECK([echo twice:4] == 0 && ![echo cat]);
    relay.target = [Echo new];
    CHECK([echo twice:4] == 8);
    CHECK([echo conjugate:__builtin_complex(1.0, 2.0)] == __builtin_complex(1.0, -2.0));
    int values[] = {1, 2, 3, 4};
    CHECK_EQUAL([echo last:values], 4);

    relay.questions = 0;
    CHECK([echo selector] == @selector(selector) && relay.last.selector == @selector(selector));
    CHECK(relay.questions == 1 && relay.last.target == relay.target);
    CHECK_RAISES(@"Unknown", "length", [(NSString *)relay length]);
    CHECK_RAISES(NSInvalidArgumentException, "-[Echo length]: unrecognized selector sent to instance",
                 [(NSString *)relay.target length]);
}

static void a_block_can_be_the_target(void) {
    int base = 10;
    NSString * (^block)(NSString *, int (^)(void), float) = ^(NSString *name, int (^count)(void), float share) {
        return [NSString stringWithFormat:@"%@ %d %g", name, base + count(), share];
    };
    NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:block_getType_np((__bridge void *)block)];
    CHECK_EQUAL(signature.numberOfArguments, 4);
    NSInvocation *call = [NSInvocation invocationWithMethodSignature:signature];
    NSString *name = @"gulls";
    int (^count)(void) = ^{
        return 2;
    };
    [call setArgument:&name atIndex:1];
    [call setArgument:&count atIndex:2];
    [call setArgument:&(float){0.5F} atIndex:3];
    [call invokeWithTarget:block];
    __unsafe_unretained id result;
    [call getReturnValue:&result];
    CHECK_OBJECT(result, @"gulls 12 0.5");
    CHECK_RAISES(NSInvalidArgumentException, "the target is of class Echo", [call invokeWithTarget:[Echo new]]);

    call = [NSInvocation invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:"i@?"]];
    int number = 0;
    [call invokeWithTarget:count];
    [call getReturnValue:&number];
    CHECK_EQUAL(number, 2);
}

static void set_arguments(NSInvocation *call, NSString *word) {
    id cat = [Cat new];
    char text[] = "tide";
    const char *pointer = text;
    __unsafe_unretained id (^block)(void) = ^{
        return word;
    };
    [call setArgument:&cat atIndex:2];
    [call setArgument:&pointer atIndex:3];
    [call setArgument:&block atIndex:4];
    [call retainArguments];
    memset(text, 'x', 4);
}

static void only_a_retaining_invocation_owns_anything(void) {
    Echo *echo = [Echo new];
    deaths = 0;
    @autoreleasepool {
        NSInvocation *call = invocation_of(@selector(object:text:block:));
        // Before -retainArguments, and after it.
        for (NSString *word in @[ @"first", @"second" ]) {
            @autoreleasepool {
                set_arguments(call, word);
                [call invokeWithTarget:echo];
            }
            __unsafe_unretained NSArray *result;
            [call getReturnValue:&result];
            CHECK([result[0] isKindOfClass:Cat.class]);
            CHECK_OBJECT([result subarrayWithRange:NSMakeRange(1, 2)], @[ @"tide", word ]);
        }
    }
    CHECK_EQUAL(deaths, 2);

    __attribute__((objc_precise_lifetime)) NSInvocation *call = invocation_of(@selector(cat));
    __unsafe_unretained id result = echo;
    [call getReturnValue:&result];
    CHECK(!result);
    @autoreleasepool {
        [call invokeWithTarget:echo];
    }
    CHECK_EQUAL(deaths, 3);
}

int main(void) {
    @autoreleasepool {
        every_type_is_forwarded();
        a_block_can_be_the_target();
        only_a_retaining_invocation_owns_anything();
    }
}

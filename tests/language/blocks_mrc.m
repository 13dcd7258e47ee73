// Blocks without ARC: copying, captures, __block variables, and blocks as objects.
#import "cat.h"
#import <Block.h>
#import <Block_private.h>

typedef int (^Counter)(void);

static void check_captures(void) {
    Cat *cat = [Cat new];
    __block Cat *unretained = cat;
    Counter inner = ^{
        return (int)COUNT(cat);
    };
    Counter outer = ^{
        return unretained ? inner() : 0;
    };
    CHECK([outer retain] == outer && objc_retain(outer) == outer && outer() == 1);
    [outer release], objc_release(outer);

    Counter copy = Block_copy(outer);
    CHECK(copy != outer && copy() == 2 && COUNT(copy) == 1);
    CHECK(Block_copy(copy) == copy && [copy copy] == copy && [copy retain] == copy && objc_retainBlock(copy) == copy);
    CHECK(_Block_tryRetain(copy) && !_Block_isDeallocating(copy) && [copy retainCount] == 6);
    id weak;
    objc_initWeak(&weak, copy);
    @autoreleasepool {
        [copy autorelease];
    }
    Block_release(copy), Block_release(copy), objc_release(copy), [copy release];
    CHECK_EQUAL(COUNT(cat), 2);
    Block_release(copy);
    CHECK(COUNT(cat) == 1 && !objc_loadWeakRetained(&weak));
    objc_destroyWeak(&weak);
    [cat release];
}

static void make_counters(Counter *up, Counter *down) {
    __block int count = 10;
    *up = Block_copy(^{
        return ++count;
    });
    *down = Block_copy(^{
        return --count;
    });
    count += 10;
}

static void check_shared_variables(void) {
    Counter up, down;
    make_counters(&up, &down);
    CHECK(up() == 21 && up() == 22 && down() == 21);
    for (int i = 0; i < 70000; i++) CHECK(Block_copy(down) == down);
    for (int i = 0; i < 70000; i++) Block_release(down);
    Block_release(up);
    CHECK_EQUAL(down(), 20);
    Block_release(down);

    __block long double real = 1;
    struct {
        char bytes[5000];
    } large = {{[4999] = 3}};
    Counter copy = Block_copy(^{
        return (uintptr_t)&real % 16 ? -1 : (int)real + large.bytes[4999];
    });
    CHECK_EQUAL(copy(), 4);
    Block_release(copy);
}

int main(void) {
    check_captures();
    check_shared_variables();

    Counter global = ^{
        return 1;
    };
    CHECK(Block_copy(global) == global && [global copy] == global && !Block_copy((Counter)NULL) &&
          !objc_retainBlock(nil));
    Block_release(global), Block_release(global), Block_release(NULL);
    CHECK(_Block_has_signature(global) && global() == 1);
    CHECK_TEXT(_Block_signature(global), "i8@?0");
    CHECK_TEXT(block_getType_np(global), "i8@?0");
    CHECK([global isKindOfClass:[NSObject class]] && [global conformsToProtocol:@protocol(NSCopying)]);
    @autoreleasepool {
        CHECK([[global description] containsString:@"Block"]);
    }
}

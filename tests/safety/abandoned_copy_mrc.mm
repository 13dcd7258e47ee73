// A copy constructor throws while a block is being copied. The __block variable stays where it was, and whole.
#import "check.h"
#import <Block.h>
#import <Foundation/Foundation.h>

static bool refuses = true;
static int living;

struct Fussy {
    const Fussy *home = this;
    Fussy() { living++; }
    Fussy(const Fussy &) {
        if (refuses) throw 1;
        living++;
    }
    ~Fussy() {
        CHECK(home == this);
        living--;
    }
};

// The headers may promise that _Block_copy does not throw.
static void *(*volatile copy_block)(const void *) = _Block_copy;

int main() {
    {
        __block Fussy fussy;
        auto block = ^{
            CHECK(fussy.home == &fussy);
        };
        try {
            copy_block(block);
            FAIL("the copy did not throw");
        } catch (int) {
        }
        block();
        refuses = false;
        void *copy = copy_block(block);
        block();
        CHECK_EQUAL(living, 2);
        _Block_release(copy);
    }
    CHECK_EQUAL(living, 0);
}

// What the block ABI allows beyond clang's everyday output.
#import "check.h"
#import <Block_private.h>
#import <objc/runtime.h>

typedef struct {
    _Alignas(256) char byte;
} Padded;

static void check_alignment(void) {
    bool (^copies[16])(void);
    for (int index = 0; index < 16; index++) {
        Padded captured = {1};
        __block Padded shared = {2};
        copies[index] = _Block_copy(^bool {
            // Volatile, or the compiler takes the alignment for granted.
            volatile uintptr_t first = (uintptr_t)&captured, second = (uintptr_t)&shared;
            return (first | second) % _Alignof(Padded) == 0 && captured.byte + shared.byte == 3;
        });
    }
    for (int index = 0; index < 16; index++) {
        CHECK(copies[index]());
        _Block_release(copies[index]);
    }
}

static id return_self(void *block, id self) { return self; }

// Bit 29 says that the result is in memory only if bit 30 is set too.
static void check_first_abi(void) {
    static struct Block_descriptor descriptor = {.size = sizeof(struct Block_layout)};
    struct Block_layout block = {objc_getClass("_NSConcreteStackBlock"), 1 << 29, 0, (void *)return_self, &descriptor};
    IMP imp = imp_implementationWithBlock((id)&block);
    CHECK(((id(*)(id, SEL))imp)(block.isa, @selector(self)) == block.isa);
    CHECK(imp_removeBlock(imp));
}

// The specification's own example adds the caller's bit to the kind of a __block variable.
static void check_variable_kinds(void) {
    enum { VARIABLE = 8, WEAK = 16, CALLER = 128 };
    const int kinds[] = {VARIABLE, VARIABLE | WEAK, VARIABLE | CALLER};
    for (size_t index = 0; index < sizeof kinds / sizeof *kinds; index++) {
        struct Variable {
            void *isa;
            struct Variable *forwarding;
            int flags, size, value;
        } variable = {NULL, &variable, 0, sizeof variable, 7}, *moved;
        _Block_object_assign((void *)&moved, &variable, kinds[index]);
        CHECK(moved != &variable && moved == variable.forwarding);
        _Block_object_dispose(&variable, VARIABLE);
        CHECK_EQUAL(moved->value, 7);
        _Block_object_dispose(moved, kinds[index]);
    }
}

int main(void) {
    check_alignment();
    check_first_abi();
    check_variable_kinds();
}

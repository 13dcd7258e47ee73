// The helpers of <objc/encoding.h>, on what the compiler emits and on what it never would.
// test: flags -Wno-encode-type
#import "check.h"
#import <objc/encoding.h>

#define CHECK_LAYOUT(...) check_layout(@encode(__VA_ARGS__), sizeof(__VA_ARGS__), _Alignof(__VA_ARGS__))

static void check_layout(const char *type, size_t size, size_t alignment) {
    if (objc_sizeof_type(type) != size || objc_alignof_type(type) != alignment || *objc_skip_typespec(type))
        FAIL("%.80s has size %zu and alignment %zu, not %zu and %zu", type, objc_sizeof_type(type),
             objc_alignof_type(type), size, alignment);
}

struct Opaque;
typedef struct Node {
    signed char tag;
    struct Node *next;
    short counts[3];
    union {
        long double wide;
        int narrow;
    } value;
} Node;

typedef struct {
    char first;
    unsigned low : 3, high : 30;
    unsigned : 0;
    char last;
} Bits;

typedef struct {
    char first;
    double rest[];
} Flexible;

typedef float Vector __attribute__((vector_size(16)));

static void emitted_types(void) {
    CHECK_LAYOUT(_Bool);
    CHECK_LAYOUT(long);
    CHECK_LAYOUT(unsigned __int128);
    CHECK_LAYOUT(long double);
    CHECK_LAYOUT(_Complex float);
    CHECK_LAYOUT(_Complex long double);
    CHECK_LAYOUT(_Atomic(short));
    CHECK_LAYOUT(_Atomic(_Complex double));
    CHECK_LAYOUT(const char *);
    CHECK_LAYOUT(id);
    CHECK_LAYOUT(void (^)(int));
    CHECK_LAYOUT(void (*)(int));
    CHECK_LAYOUT(struct Opaque *);
    CHECK_LAYOUT(Vector *);
    CHECK_LAYOUT(Node[2][3]);
    CHECK_LAYOUT(Bits);
    CHECK_LAYOUT(Flexible);
    check_layout(@encode(Vector[2]), 0, 0);
    check_layout(@encode(void), 0, 0);
    CHECK_EQUAL(objc_promoted_size("c"), 8);
    CHECK_EQUAL(objc_promoted_size("[9c]"), 16);
    CHECK_EQUAL(objc_aligned_size("{?=ic}"), 8);
}

static void extended_types(void) {
    check_layout("@\"Cat<Pet>\"", 8, 8);
    check_layout("@?<v@?@\"Cat\"@?<{pair<int, int>=ii}@?>>", 8, 8);
    check_layout("{?=\"a\"@\"b\"i}", 16, 8);
    check_layout("{?=\"a\"@\"Cat\"\"b\"@\"Cat\"}", 16, 8);
    check_layout("{?=\"a\"^@\"b\"[2@\"Cat\"]}", 24, 8);
    check_layout("{?=\"vector\"\"b\"i}", 0, 0);
    check_layout("{Box<void (*)(int), '}', auto () -> int>=^^?i}", 16, 8);
    check_layout("(Either<void (int)>=ci)", 4, 4);
    check_layout("{?=c![16,16f]}", 32, 16);
    check_layout("{?=c }", 0, 0);
    check_layout("{?=c{Opaque}}", 0, 0);
}

static void skipping(void) {
    CHECK_EQUAL(objc_get_type_qualifiers("VOo^i"), _F_ONEWAY | _F_BYCOPY | _F_OUT);
    CHECK_EQUAL(objc_get_type_qualifiers("^r*"), 0);
    CHECK_TEXT(objc_skip_type_qualifiers("rnN^i"), "^i");
    CHECK_TEXT(objc_skip_typespec("Vv16@0:8"), "16@0:8");
    CHECK_TEXT(objc_skip_argspec("Vv16@0:8"), "@0:8");
    CHECK_TEXT(objc_skip_argspec("i+8@-4"), "@-4");
    CHECK_TEXT(objc_skip_argspec("16@0:8"), "@0:8");
    CHECK_TEXT(objc_skip_argspec(NULL), NULL);
    CHECK_EQUAL(objc_sizeof_type(NULL), 0);
}

static void check_members(const char *type, const char *expected) {
    struct objc_struct_layout layout;
    objc_layout_structure(type, &layout);
    while (objc_layout_structure_next_member(&layout)) {
        unsigned offset, alignment;
        const char *member;
        objc_layout_structure_get_info(&layout, &offset, &alignment, &member);
        note("%c%u/%u", *member, offset, alignment);
    }
    CHECK_NOTES(expected);
}

static void members(void) {
    check_members(@encode(Node), "c0/1 ^8/8 [16/2 (32/16");
    check_members("(?=cdi)", "c0/1 d0/8 i0/4");
    check_members("r{?=\"a\"@\"b\"c\"c\"s}", "@0/8 c8/1 s10/2");
    check_members("{?=cb3b9b30c}", "c0/1 b1/4 b1/4 b4/4 c8/1");
    check_members("{?=cb8I3b32I30c}", "c0/1 b1/4 b4/4 c8/1");
    check_members("{Empty=}", "");
    check_members("{Opaque}", "");
    check_members("{Cut=ii", "");
    check_members("i", "");
}

static void refused_types(void) {
    const char *malformed[] = {"{", "{a=i", "{a=i)", "[",       "[i]",    "[3i",  "@\"Cat", "@?<v", "b",
                               "}", "!",    "![8",   "![8,3i]", "{a=\"x", "\xff", "{a<=i}", "{a=1}"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++) check_layout(malformed[i], 0, 0);

    check_layout("[4294967295c]", 4294967295, 1);
    check_layout("[4294967296c]", 0, 0);
    check_layout("[18446744073709551617c]", 0, 0);
    check_layout("[65536[65536[65536[65536c]]]]", 0, 0);
    check_layout("{?=[4294967295c]c}", 0, 0);

    static char deep[1 << 20];
    memset(deep, '^', sizeof deep - 2);
    deep[sizeof deep - 2] = 'i';
    const char *innermost = deep + sizeof deep - 2;
    check_layout(innermost - 256, 8, 8);
    check_layout(innermost - 257, 0, 0);
    check_layout(deep, 0, 0);
}

int main(void) {
    emitted_types();
    extended_types();
    skipping();
    members();
    refused_types();
}

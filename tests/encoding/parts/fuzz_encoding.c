#include "fuzzer.h"
#include "model/encoding.h"

static void examine_type(const char *type) {
    size_t size = objc_sizeof_type(type), alignment = objc_alignof_type(type);
    REQUIRE((alignment & (alignment - 1)) == 0 && (alignment || !size));
    REQUIRE(objc_aligned_size(type) >= size && objc_promoted_size(type) >= size);

    struct objc_struct_layout layout;
    objc_layout_structure(type, &layout);
    while (objc_layout_structure_next_member(&layout)) {
        unsigned offset, member_alignment;
        const char *member;
        objc_layout_structure_get_info(&layout, &offset, &member_alignment, &member);
        REQUIRE(offset <= size && member_alignment && member_alignment <= alignment);
        REQUIRE(member > type && member < objc_skip_typespec(type));
    }
}

static void examine(const char *text) {
    examine_type(text);
    const char *rest = objc_skip_argspec(text);
    REQUIRE((rest > text || !*text) && rest <= text + strlen(text));
    REQUIRE(hf_encoding_equivalent(text, text));
    REQUIRE(hf_encoding_equivalent(text, rest) == hf_encoding_equivalent(rest, text));

    Method method = &(struct objc_method){.selector = &(struct objc_selector){.types = text}};
    unsigned count = method_getNumberOfArguments(method);
    REQUIRE(!method_copyArgumentType(method, count));
    if (!count) return;
    char *last = method_copyArgumentType(method, count - 1), start[4];
    method_getArgumentType(method, count - 1, start, sizeof start);
    REQUIRE(last && strncmp(last, start, sizeof start) == 0);
    free(last);
}

// Equivalence has no public name, so its known answers are checked here.
int LLVMFuzzerInitialize(void) {
    REQUIRE(hf_encoding_equivalent("Vv32@0:8r*16@\"Cat\"24", "v@:*@"));
    REQUIRE(hf_encoding_equivalent("{Point=\"x\"d\"y\"d}@?<v@?i>", "{Point=dd}@"));
    REQUIRE(!hf_encoding_equivalent("v@:i", "v@:f"));
    REQUIRE(!hf_encoding_equivalent("v@:", "v@:i"));
    REQUIRE(!hf_encoding_equivalent("[2i]", "[3i]"));
    REQUIRE(!hf_encoding_equivalent("{Pair=b3}", "{Pair=b4}"));
    REQUIRE(!hf_encoding_equivalent("{Pair=i}", "{Pain=i}"));
    return 0;
}

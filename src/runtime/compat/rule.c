#include "compat/rule.h"

// The compiler emits these calls only under ARC. The public headers make ARC code import the first whether it calls it
// or not.
static bool has_arc_code(const HfImage *image) {
    static const char *const functions[] = {"objc_retainBlock", "objc_retainAutoreleasedReturnValue",
                                            "objc_autoreleaseReturnValue", "objc_retainAutoreleaseReturnValue"};
    for (size_t index = 0; index < HF_COUNT_OF(functions); index++)
        if (hf_image_mentions(image, functions[index])) return true;
    return false;
}

static bool is_for_gnustep(const HfImage *image) {
    if (hf_image_mentions(image, "libgnustep-base.so")) return true;
    bool has_start_object = hf_image_mentions(image, "__holdfast_load_apple");
    return hf_image_mentions(image, "__objc_load") && !has_start_object;
}

// Base counts by hand, though its source may name any of ARC's functions.
static bool is_gnustep_base(const HfImage *image) { return hf_image_mentions(image, "._OBJC_CLASS_GSCInlineString"); }

static HF_COLD HfImageKind classify(const HfImage *image) {
    if (is_gnustep_base(image)) return HF_IMAGE_MANUAL_GNUSTEP;
    if (is_for_gnustep(image) && !has_arc_code(image)) return HF_IMAGE_MANUAL_GNUSTEP;
    return HF_IMAGE_OTHER;
}

bool hf_is_manual_gnustep_code(const void *caller) {
    HfImage *image = (HfImage *)hf_image_at(caller);
    if (!image) return false;
    HfImageKind kind = hf_load_relaxed(&image->kind);
    if (kind == HF_IMAGE_UNCLASSIFIED) {
        kind = classify(image);
        hf_store_relaxed(&image->kind, kind);
    }
    return kind == HF_IMAGE_MANUAL_GNUSTEP;
}

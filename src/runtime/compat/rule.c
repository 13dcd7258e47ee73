#include "compat/rule.h"

// The compiler emits these calls only under ARC. The first word covers all the functions of the returned-object
// handshake. The public headers make ARC code import objc_retainBlock whether it calls it or not.
static bool has_arc_code(const HfImage *image) {
    return hf_image_mentions(image, "ReturnValue") || hf_image_mentions(image, "objc_retainBlock");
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

// Images: the executable and the shared libraries that hold Objective-C metadata. None is ever unloaded.
#pragma once
#include "model/class.h"

// See compat/rule.h.
typedef enum { HF_IMAGE_UNCLASSIFIED, HF_IMAGE_MANUAL_GNUSTEP, HF_IMAGE_OTHER } HfImageKind;

struct HfImage {
    const char *path;
    uintptr_t start, end;
    uintptr_t load_address;
    const void *dynamic_section; // null in a static executable
    _Atomic HfImageKind kind;
    const HfImage *next;
};

HF_INLINE bool hf_image_holds(const HfImage *image, const void *address) {
    return (uintptr_t)address >= image->start && (uintptr_t)address < image->end;
}

// The newest image, from which `next` leads to the rest.
const HfImage *hf_first_image(void);

// The known image that holds this address, or null. Takes no lock.
const HfImage *hf_image_at(const void *address);

// Describes the executable or library that holds this address, with or without metadata. False if none does.
bool hf_image_describe(const void *address, HfImage *image);

// True if `text` is part of the name of a symbol or library that the image imports or exports.
bool hf_image_mentions(const HfImage *image, const char *text);

// True if the dynamic linker lists the image before the runtime, or the runtime is linked into it.
bool hf_image_precedes_runtime(const HfImage *image);

// The image that holds this address. The first call for a library keeps dlclose from unmapping it, since classes,
// caches and selectors point into it for good. No lock may be held.
const HfImage *hf_image_add(const void *address);

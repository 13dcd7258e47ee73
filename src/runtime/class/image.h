// Images: the executable and the shared libraries that hold Objective-C metadata. None is ever unloaded.
#pragma once
#include "model/class.h"

struct HfImage {
    const char *path;
    uintptr_t start, end;
    const HfImage *next;
};

// The image that holds this address. The first call for a library keeps dlclose from unmapping it, since classes,
// caches and selectors point into it for good. No lock may be held.
const HfImage *hf_image_add(const void *address);

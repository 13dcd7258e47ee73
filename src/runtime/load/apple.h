// What the start object hands over for an image of Apple's ABI, for which the compiler emits no constructor.
#pragma once
#include "base/compiler.h"

typedef struct {
    void **first, **end;
} HfAppleSection;

typedef struct {
    HfAppleSection classes, categories, selector_references, protocols, protocol_references, strings;
} HfAppleSections;

// Makes Nil of each class reference whose class descends from a missing weak import. Called before the image is loaded.
HF_EXPORT void __holdfast_clear_missing_classes(const HfAppleSection *references);

// `inside` is any address in the image.
HF_EXPORT void __holdfast_load_apple(const HfAppleSections *sections, const void *inside);

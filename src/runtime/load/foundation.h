// What the runtime has to know about a Foundation's classes.
#pragma once
#include "model/class.h"

// Looks for those classes. Called after classes have been linked, before their +load methods, with no lock held.
void hf_foundation_adapt(void);

// An image has string literals, one every `stride` bytes, whose classes must not expect a header. Called by each
// image's constructor once its classes have been adopted, with no lock held.
void hf_literals_add(const void *first, const void *end, size_t stride);

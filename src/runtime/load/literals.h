// The objects that compiled code expects to exist without making them.
#pragma once
#include "model/class.h"

// An image has string literals, one every `stride` bytes, whose classes must not expect a header. Called by each
// image's constructor once its classes have been adopted, with no lock held.
void hf_literals_add(const void *first, const void *end, size_t stride);

// The objects that compiled code expects to exist without making them.
#pragma once
#include "model/class.h"

// An image has string literals, one every `stride` bytes, whose classes must not expect a header. Called by each
// image's constructor once its classes have been adopted, with no lock held.
void hf_literals_add(const void *first, const void *end, size_t stride);

// In Apple's ABI, @[] and @{} read a variable instead of sending a message. The first call says that such code exists.
// From then on, the second fills each variable as soon as some image has defined its class. It runs user code.
void hf_literals_expect_empty_collections(void);
void hf_literals_make_empty_collections(void);

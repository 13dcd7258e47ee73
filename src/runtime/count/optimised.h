// The counting that optimised code calls for.
#pragma once
#include "base/compiler.h"

// See base/optimiser_abi.h.
HF_EXPORT extern const void *__holdfast_record_chunks;

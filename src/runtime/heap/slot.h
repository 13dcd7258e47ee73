// The header: the word before everything that the heap hands out. The heap keeps the size class in its lowest bits,
// and count/header.h describes the rest.
#pragma once
#include "model/object.h"

typedef uint64_t HfHeader;

#define HF_HEADER_SIZE_CLASS ((HfHeader)HF_SIZE_CLASS_COUNT - 1)

HF_INLINE _Atomic HfHeader *hf_header(id object) { return (_Atomic HfHeader *)(void *)object - 1; }

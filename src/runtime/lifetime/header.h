// The word before each object that the runtime allocates. From the top bit down:
//
//   30 bits  the count less one; while the object is dying, the references that its -dealloc has added
//   28 bits  the index of its side record, or 0
//    1 bit   dying
//    5 bits  the size class of its slot, or 0 if it came from malloc
//
// Once there is a side record, the record holds the count and the dying bit. A thread that loses the race with that
// move changes the count here in vain, sees the index in the result, and does it again there. The count is at the top
// so that such a stray carry or borrow falls off the word.
#pragma once
#include "model/object.h"

typedef uint64_t HfHeader;

enum { HF_RECORD_INDEX_SHIFT = 6, HF_RECORD_INDEX_BITS = 28, HF_HEADER_COUNT_SHIFT = 34 };

#define HF_HEADER_SIZE_CLASS ((HfHeader)HF_SIZE_CLASS_COUNT - 1)
#define HF_HEADER_DYING ((HfHeader)HF_SIZE_CLASS_COUNT)
#define HF_HEADER_ONE ((HfHeader)1 << HF_HEADER_COUNT_SHIFT)
#define HF_HEADER_RECORD (HF_HEADER_ONE - ((HfHeader)1 << HF_RECORD_INDEX_SHIFT))
#define HF_HEADER_SATURATED ((HfHeader)HF_COUNT_LIMIT << HF_HEADER_COUNT_SHIFT)

// A count that reaches the limit is put back to the pinned value after every change, so its object never dies. The
// pinned value is too far from both ends for racing threads to carry it out of the range.
enum { HF_COUNT_LIMIT = 1 << 29, HF_COUNT_PINNED = HF_COUNT_LIMIT + HF_COUNT_LIMIT / 2 };

HF_INLINE _Atomic HfHeader *hf_header(id object) { return (_Atomic HfHeader *)(void *)object - 1; }

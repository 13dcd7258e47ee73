// Segments: the stacks that the runtime maps for a chain of deallocations which has filled its thread's.
#pragma once
#include "base/compiler.h"
#include <objc/runtime.h>

// This is at the top of the segment's mapping, and the frames are below it.
typedef struct HfSegment {
    struct HfSegment *outer; // null if the chain came from the thread's own stack
    uintptr_t low;
} HfSegment;

// A thread's segments. All zeros is none.
typedef struct {
    HfSegment *innermost;
    HfSegment *spare; // saves a mapping for each sibling, when an object at the very end of a stack owns many
} HfSegments;

HF_INLINE size_t hf_segment_size(const HfSegment *segment) { return (uintptr_t)segment - segment->low; }

// Null if none of them holds the address.
HfSegment *hf_segment_at(const HfSegments *segments, uintptr_t address);

// Sends the message on a segment of at least `size` bytes. `current` is the segment that the caller is on, or null.
void hf_send_on_segment(HfSegments *segments, HfSegment *current, size_t size, id object, SEL selector);

// For the end of their thread.
void hf_segments_free(HfSegments *segments);

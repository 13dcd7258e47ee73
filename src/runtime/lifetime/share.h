// Taking the bias off an object, for good. Every atomic change to a header or a record comes after that.
//
// The objects of a class that has cost several barriers are likely to be shared, so its later ones get no bias.
#pragma once
#include "lifetime/side.h"

// For anything with a header that the caller holds a reference to.
void hf_object_share(id object);

// The first half of that: ends the bias that `header` shows, and returns what the caller should swap in for it.
HfHeader hf_header_shared(id object, HfHeader header);

// For an object that is not nil. Null unless it is biased to this thread.
HF_INLINE HfSeat *hf_object_open_window(id object) {
    if (!hf_is_plain(object)) return NULL;
    HfHeader header = hf_load_acquire(hf_header(object));
    if (!(header & HF_BIASED)) return NULL;
    HfBias bias = header & HF_HEADER_RECORD ? hf_record_bias(hf_header_record(header)) : hf_header_bias(header);
    return bias ? hf_window_open(bias) : NULL;
}

// The record may be a stale one. If this returns true, a thread was interrupted, and the caller should blame the object
// once it has a reference.
bool hf_record_share(HfRecord *record);
void hf_blame_for_sharing(id object);

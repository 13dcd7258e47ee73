// Taking the bias off an object, for good. Only then may a thread other than the holder change its header, or the state
// or monitor of its record. Those that have the object to themselves are excepted: a sole owner, and destruction.
//
// A record loses its bias before its header does, so a header's HF_BIASED only says that the record may have one.
//
// The objects of a class that has cost several barriers are likely to be shared, so its later ones get no bias.
#pragma once
#include "count/side.h"

// For anything with a header that the caller holds a reference to.
void hf_object_share(id object);

// The first half of that: ends the bias that `header` must show, and returns what to swap in for it.
HfHeader hf_header_shared(id object, HfHeader header);

// For an object that is not nil. Null unless it is biased to this thread.
HF_INLINE HfSeat *hf_object_open_window(id object) {
    if (!hf_is_plain(object)) return NULL;
    HfHeader header = hf_load_acquire(hf_header(object));
    if (!(header & HF_BIASED)) return NULL;
    HfBias bias = header & HF_HEADER_RECORD ? hf_record_bias(hf_header_record(header)) : hf_header_bias(header);
    return bias ? hf_window_open(bias) : NULL;
}

void hf_record_share(HfRecord *record);

// For a record that may have gone to another object. If this returns true, a thread was interrupted, and the caller
// should blame the object once it has a reference.
bool hf_stale_record_share(HfRecord *record);
void hf_blame_for_sharing(id object);

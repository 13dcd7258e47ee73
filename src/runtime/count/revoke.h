// What a thread does before it uses atomic operations on a count or monitor that may be biased. It settles the bias:
//
//   the thread's own, in force   stays
//   the thread's own, revoked    is replaced by its current one, so that long-lived objects stay fast
//   another thread's             is revoked, and taken off the object for good
//
// So within one life, an object is never biased to a second thread. A thread that has the object to itself, as its
// sole owner or its destroyer, need not settle anything.
//
// A record loses its bias before its header does, so a header's HF_HEADER_BIASED says only that the record may have
// one.
#pragma once
#include "count/side.h"

// For anything with a header that the caller holds a reference to. Returns the header as it left it.
HfHeader hf_object_settle_bias(id object);

// The first half of that, for a caller that has a change of its own to make: returns what to swap in for `header`.
HfHeader hf_header_settled(id object, HfHeader header);

void hf_record_settle_bias(HfRecord *record);

// For a record whose object may have died. Returns true if that cost a revocation, which the caller should charge to
// the object's class once it has a reference.
bool hf_stale_record_settle_bias(HfRecord *record);

// The object's bias, which may be any thread's, or 0. For an object that is not nil.
HF_INLINE HfBias hf_object_bias(id object) {
    if (!hf_is_plain(object)) return 0;
    HfHeader header = hf_load_acquire(hf_header(object));
    if (!(header & HF_HEADER_BIASED)) return 0;
    return header & HF_HEADER_RECORD ? hf_record_bias(hf_header_record(header)) : hf_header_bias(header);
}

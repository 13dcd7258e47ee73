// Finding the side record of any object but nil.
//
// Classes, tagged pointers, literals and objects in the program's own memory have no header to hold an index. They are
// called headerless, and a table keyed by address holds their records.
#pragma once
#include "count/record.h"

HfRecord *hf_record_find_slowly(id object);
HfRecord *hf_record_ensure_slowly(id object);

// True if the object has a header, and its class needs no more than the fast paths do.
HF_INLINE bool hf_is_plain(id object) {
    return hf_likely(hf_in_memory(object)) && hf_likely(hf_object_is(object, HF_FAST_COUNT));
}

// For an object with a header; null if it has no record.
HF_INLINE HfRecord *hf_record_in_header(id object) {
    HfHeader header = hf_load_acquire(hf_header(object));
    return header & HF_HEADER_RECORD ? hf_header_record(header) : NULL;
}

// Null if the object has no record, or if finding it takes more than a few loads. Classes are locked and given
// associations often, so each also keeps its record in its info.
HF_INLINE HfRecord *hf_record_at_hand(id object) {
    if (hf_is_plain(object)) return hf_record_in_header(object);
    bool is_class = hf_in_memory(object) && hf_object_is(object, HF_META) && !hf_checkers.races;
    return is_class ? hf_load_acquire(&((Class)object)->info->record) : NULL;
}

// Null if the object has none.
HF_INLINE HfRecord *hf_record_find(id object) {
    return hf_is_plain(object) ? hf_record_in_header(object) : hf_record_find_slowly(object);
}

// The record lasts until the object is destructed.
HF_INLINE HfRecord *hf_record_ensure(id object) {
    HfRecord *record = hf_record_at_hand(object);
    if (hf_likely(record)) return record;
    return hf_is_plain(object) ? hf_record_attach(object) : hf_record_ensure_slowly(object);
}

// As hf_record_ensure, but a headerless object's record lasts only until it has been returned as often as it was
// borrowed. Nothing would ever free the record of a tagged pointer otherwise.
HfRecord *hf_record_borrow(id object);
bool hf_record_is_borrowed(id object);
// These two are only for an object whose record is borrowed.
HfRecord *hf_record_find_borrowed(id object);
void hf_record_return(id object);

// Looks at nothing but the address.
bool hf_headerless_is_known(id object);

// Ends the life of a headerless object's record, which must have no associations.
void hf_headerless_forget(id object);

// Visits the record of each headerless object, under a lock.
void hf_headerless_each(void (*visit)(HfRecord *record, void *context), void *context);

// Associated objects. They change under their record's lock.
//
// The record itself holds the association of the first key that its object is given, and keeps that key for life, so a
// nonatomic value under it can be read without the lock. Other keys go in a table.
#pragma once
#include "base/observer.h"
#include "count/record.h"

HF_INLINE bool hf_has_associations(const HfRecord *record) {
    return hf_load_relaxed(&record->first_association.value) || hf_load_relaxed(&record->more_associations);
}

// For an object that no other thread can reach. Goes on until the values' -deallocs have added no more.
void hf_associations_destroy(HfRecord *record);

// Visits the values that are held strongly. The caller keeps them from changing.
void hf_associations_each(const HfRecord *record, HfVisitor *visit, void *context);

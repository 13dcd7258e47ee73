#include "count/share.h"
#include "base/force.h"

enum { BARRIERS_PER_CLASS = 8 };

void hf_blame_for_sharing(id object) {
    Class cls = hf_isa(object);
    if (hf_forced(HF_FORCE_BIAS)) return;
    if (atomic_fetch_add_explicit(&cls->info->barriers, 1, memory_order_relaxed) + 1 == BARRIERS_PER_CLASS)
        atomic_fetch_or_explicit(&cls->flags, HF_OFTEN_SHARED, memory_order_relaxed);
}

bool hf_stale_record_share(HfRecord *record) {
    HfBias bias = hf_record_bias(record);
    if (!bias) return false;
    bool interrupted = hf_bias_end(bias);
    // This fails if the record has gone to another object, whose bias must stay.
    atomic_compare_exchange_strong_explicit(&record->bias, &bias, 0, memory_order_acq_rel, memory_order_acquire);
    return interrupted;
}

void hf_record_share(HfRecord *record) {
    if (hf_stale_record_share(record)) hf_blame_for_sharing(hf_record_object(record));
}

HfHeader hf_header_shared(id object, HfHeader header) {
    if (header & HF_HEADER_RECORD) {
        hf_record_share(hf_header_record(header));
        return header & ~(HfHeader)HF_BIASED;
    }
    if (hf_bias_end(hf_header_bias(header))) hf_blame_for_sharing(object);
    return header & ~HF_HEADER_BIAS;
}

void hf_object_share(id object) {
    HfHeader header = hf_load_acquire(hf_header(object));
    while (header & HF_BIASED &&
           !atomic_compare_exchange_weak_explicit(hf_header(object), &header, hf_header_shared(object, header),
                                                  memory_order_acq_rel, memory_order_acquire)) {
    }
}

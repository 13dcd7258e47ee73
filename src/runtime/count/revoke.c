#include "count/revoke.h"

typedef struct {
    HfBias bias;
    bool cost_revocation;
} Settlement;

HF_INLINE Settlement settle(HfBias bias, bool often_shared) {
    if (bias == hf_own_bias()) return (Settlement){.bias = bias};
    Settlement settlement = {.cost_revocation = hf_bias_revoke(bias)};
    if (hf_bias_was_issued_here(bias) && !often_shared) settlement.bias = hf_bias_renew();
    return settlement;
}

static bool settle_record(HfRecord *record, bool often_shared) {
    bool cost_revocation = false;
    for (HfBias bias = hf_record_bias(record); bias;) {
        Settlement settlement = settle(bias, often_shared);
        cost_revocation |= settlement.cost_revocation;
        if (settlement.bias == bias || atomic_compare_exchange_strong(&record->bias, &bias, settlement.bias)) break;
    }
    return cost_revocation;
}

bool hf_stale_record_settle_bias(HfRecord *record) { return settle_record(record, false); }

void hf_record_settle_bias(HfRecord *record) {
    // Only an object with a header has a bias, so only now is it known to have an isa.
    if (!hf_record_bias(record)) return;
    Class cls = hf_isa(hf_record_object(record));
    if (settle_record(record, hf_class_is(cls, HF_OFTEN_SHARED))) hf_bias_charge_class(cls);
}

HfHeader hf_header_settled(id object, HfHeader header) {
    if (!(header & HF_HEADER_BIASED)) return header;
    if (header & HF_HEADER_RECORD) {
        HfRecord *record = hf_header_record(header);
        hf_record_settle_bias(record);
        return hf_record_bias(record) ? header : header & ~HF_HEADER_BIASED;
    }
    Settlement settlement = settle(hf_header_bias(header), hf_object_is(object, HF_OFTEN_SHARED));
    if (settlement.cost_revocation) hf_bias_charge_class(hf_isa(object));
    return (header & ~HF_HEADER_BIAS) | hf_header_bits_for(settlement.bias);
}

HfHeader hf_object_settle_bias(id object) {
    for (HfHeader header = hf_load_acquire(hf_header(object));;) {
        HfHeader settled = hf_header_settled(object, header);
        if (settled == header || atomic_compare_exchange_weak(hf_header(object), &header, settled)) return settled;
    }
}

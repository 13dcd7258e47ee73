// Side records: what an object needs once it has a weak reference, an association or a monitor.
//
// Records are recycled but never unmapped, so a stale index is always safe to follow. A record's state is one word:
//
//    1 bit   always set, which marks a weak variable that holds a copy of these top bits
//   30 bits  the generation, which changes when the record is freed
//   30 bits  the object's count
//    3 bits  flags
//
// With both in one word, a single compare-and-swap proves that an object is the one meant, and alive, and retains it.
// The holder of the record's bias needs only a load and a store, since no other thread can end the object's life.
// Every plain store of the state is a release, so a weak load that sees a death also sees all that came before it.
#pragma once
#include "base/single_thread.h"
#include "count/header.h"

typedef uint64_t HfState;

enum {
    HF_STATE_DYING = 1 << 0,   // the count has reached zero; what it shows now is what -dealloc has added
    HF_STATE_CUSTOM = 1 << 1,  // a weak load must ask the object
    HF_STATE_CLEARED = 1 << 2, // weak loads give nil, whatever the object would say
};

// A count that reaches the limit is put back to HF_COUNT_SATURATED after every change, so its object never dies. That
// value is too far from both ends for racing threads to carry it out of the range.
enum { HF_COUNT_SATURATED = HF_COUNT_LIMIT + HF_COUNT_LIMIT / 2 };

// The rest are in base/optimiser_abi.h.
#define HF_STATE_COUNT (HF_STATE_GENERATION_ONE - HF_STATE_ONE)
#define HF_STATE_MARK ((HfState)1 << 63)

// The monitor word is 0, or the id of the thread that holds it and these flags.
enum {
    HF_MONITOR_AWAITED = 1 << 0,
    HF_MONITOR_ORPHANED = 1 << 1, // the object has been disposed of, and leaving the monitor frees it
    HF_MONITOR_OWNER_SHIFT = 2,
};

typedef enum __attribute__((packed)) { HF_HOLD_UNUSED, HF_HOLD_ASSIGN, HF_HOLD_NONATOMIC, HF_HOLD_ATOMIC } HfHold;

typedef struct {
    const void *key;
    id _Atomic value;
    _Atomic HfHold hold;
    _Atomic bool ever_atomic; // set before the first atomic value is stored, and kept whatever policy follows
} HfAssociation;

typedef struct HfRecord {
    _Alignas(HF_CACHE_LINE) _Atomic HfState state;
    _Atomic uintptr_t negated_object; // so that leak checkers do not take the record for an owner
    union {
        _Atomic uint64_t monitor;
        struct HfRecord *next_free;
    };
    union {
        uint32_t monitor_depth; // entries after the first
        uint32_t list_length;   // of the free list, from this record on
    };
    uint32_t index;
    union {
        HfAssociation first_association;
        struct {
            char before_padding[offsetof(HfAssociation, ever_atomic) + sizeof(bool)];
            _Atomic HfBias bias; // covers the state and the monitor
        };
    };
    union {
        HfTable *_Atomic more_associations;
        struct HfRecord *next_batch;
    };
} HfRecord;

_Static_assert(sizeof(HfRecord) == HF_CACHE_LINE, "a record is one cache line");
_Static_assert(sizeof(HfRecord) == HF_RECORD_WORDS * sizeof(uint64_t) &&
                   offsetof(HfRecord, negated_object) == HF_RECORD_OBJECT_WORD * sizeof(uint64_t),
               "existing binaries read records");

// An entry is written once, before any index into it exists.
HF_HIDDEN extern HfRecord *hf_record_chunks[HF_RECORD_CHUNK_COUNT];

// Takes the index from the low bits.
HF_INLINE HfRecord *hf_record_at(uint64_t bits) {
    HfRecord *record = (HfRecord *)(void *)hf_record_words((const void *)hf_record_chunks, bits);
    return hf_not_null(record);
}

// The header must have a record, and have been read with acquire.
HF_INLINE HfRecord *hf_header_record(HfHeader header) { return hf_record_at(header >> HF_HEADER_FIELD_SHIFT); }

HF_INLINE id hf_record_object(const HfRecord *record) { return (id)-hf_load_relaxed(&record->negated_object); }

// Acquire, so that an atomic operation which relies on there being none comes after the holder's last plain store.
HF_INLINE HfBias hf_record_bias(const HfRecord *record) { return hf_load_acquire(&record->bias); }

// Guards the record's associations, and the hazards on its object.
HF_INLINE HfLock *hf_record_lock(const HfRecord *record) { return hf_stripe_lock(record); }

// A record with a count of 1, which nothing points to yet.
HfRecord *hf_record_allocate(id object);
// The record must have no associations, and its monitor must be free.
void hf_record_free(HfRecord *record);

// For an object with a header: gives it a record, unless another thread does so first, and moves the count there.
HfRecord *hf_record_attach(id object);
// The same for a retain, which must not wait and may be in a signal handler. It may do nothing.
void hf_record_try_attach(id object);
// Moves the count back, without a bias, and frees the record. No other thread may be using the object.
void hf_record_detach(id object, HfRecord *record);

#include "object/association.h"
#include "base/memory.h"
#include "object/guarded.h"
#include "object/returned.h"
#include <stdlib.h>

// The bits of an objc_AssociationPolicy.
enum { POLICY_RETAINS = 1, POLICY_COPIES = 2, POLICY_ATOMIC = 0x300 };

static HfHold hold_for(objc_AssociationPolicy policy) {
    if (!(policy & POLICY_RETAINS)) return HF_HOLD_ASSIGN;
    return policy & POLICY_ATOMIC ? HF_HOLD_ATOMIC : HF_HOLD_NONATOMIC;
}

static bool is_strong(const HfAssociation *association) { return hf_load_relaxed(&association->hold) > HF_HOLD_ASSIGN; }

HF_INLINE HfAssociation *find(HfRecord *record, const void *key) {
    HfAssociation *first = &record->first_association;
    if (hf_likely(hf_load_relaxed(&first->hold) != HF_HOLD_UNUSED && first->key == key)) return first;
    const HfTable *more = hf_load_relaxed(&record->more_associations);
    return more ? hf_table_find(more, key) : NULL;
}

static HF_NOINLINE HfAssociation *add_to_table(HfRecord *record, const void *key) {
    if (!hf_load_relaxed(&record->more_associations))
        hf_store_relaxed(&record->more_associations, hf_allocate(sizeof(HfTable)));
    HfAssociation *association = hf_allocate(sizeof *association);
    hf_table_insert(hf_load_relaxed(&record->more_associations), (uintptr_t)key, association);
    return association;
}

static HF_NOINLINE void remove_from_table(HfRecord *record, HfAssociation *association) {
    hf_table_remove(hf_load_relaxed(&record->more_associations), (uintptr_t)association->key, association);
    hf_free(association);
}

static HF_NOINLINE id get_under_lock(HfRecord *record, const void *key, uintptr_t return_address) {
    HfLock *lock = hf_record_lock(record);
    hf_lock(lock);
    const HfAssociation *association = find(record, key);
    id value = association ? hf_load_relaxed(&association->value) : nil;
    if (value && hf_load_relaxed(&association->hold) == HF_HOLD_ATOMIC)
        return hf_return_object(hf_unlock_and_retain(lock, value), return_address);
    hf_unlock(lock);
    return value;
}

static HF_NOINLINE id get_slowly(id object, const void *key, uintptr_t return_address) {
    HfRecord *record = object ? hf_record_find_slowly(object) : NULL;
    return record ? get_under_lock(record, key, return_address) : nil;
}

id objc_getAssociatedObject(id object, const void *key) {
    HfRecord *record = hf_record_at_hand(object);
    if (!record) return hf_is_plain(object) ? nil : get_slowly(object, key, HF_RETURN_ADDRESS);
    const HfAssociation *first = &record->first_association;
    if (hf_load_acquire(&first->hold) == HF_HOLD_UNUSED) return nil;
    id value = hf_load_acquire(&first->value);
    if (!hf_load_relaxed(&first->ever_atomic) && first->key == key) return value;
    return get_under_lock(record, key, HF_RETURN_ADDRESS);
}

void objc_setAssociatedObject(id object, const void *key, id value, objc_AssociationPolicy policy) {
    if (hf_unlikely(!object)) return;
    HfHold hold = hold_for(policy);
    if (hold != HF_HOLD_ASSIGN) value = policy & POLICY_COPIES ? HF_SEND(id, value, "copy") : hf_retain_to_store(value);
    HfRecord *record = value ? hf_record_ensure(object) : hf_record_find(object);
    if (!record) return;

    HfLock *lock = hf_record_lock(record);
    hf_lock(lock);
    HfAssociation *first = &record->first_association, *association = find(record, key);
    if (!association && value) {
        association = hf_load_relaxed(&first->hold) == HF_HOLD_UNUSED ? first : add_to_table(record, key);
        association->key = key;
    }
    id old = association && is_strong(association) ? hf_load_relaxed(&association->value) : nil;
    if (value || association == first) {
        if (hold == HF_HOLD_ATOMIC) hf_store_relaxed(&association->ever_atomic, true);
        hf_store_release(&association->hold, hold);
        hf_store_release(&association->value, value);
    } else if (association) {
        remove_from_table(record, association);
    }
    hf_unlock_and_release(lock, old);
}

void objc_removeAssociatedObjects(id object) {
    HfRecord *record = object ? hf_record_find(object) : NULL;
    if (!record) return;
    HfVector keys = {0};
    {
        HF_HOLD(hf_record_lock(record));
        if (hf_load_relaxed(&record->first_association.value)) hf_vector_append(&keys, record->first_association.key);
        const HfTable *more = hf_load_relaxed(&record->more_associations);
        size_t position = 0;
        for (const HfAssociation *association; more && (association = hf_table_next(more, &position));)
            hf_vector_append(&keys, association->key);
    }
    for (size_t index = 0; index < keys.count; index++)
        objc_setAssociatedObject(object, keys.items[index], nil, OBJC_ASSOCIATION_ASSIGN);
    free((void *)keys.items);
}

void hf_associations_destroy(HfRecord *record) {
    while (hf_has_associations(record)) {
        HfAssociation *first = &record->first_association;
        id value = is_strong(first) ? hf_load_relaxed(&first->value) : nil;
        HfTable *more = hf_load_relaxed(&record->more_associations);
        hf_store_relaxed(&first->value, nil);
        hf_store_relaxed(&record->more_associations, NULL);
        hf_release(value);
        if (!more) continue;
        size_t position = 0;
        for (HfAssociation *association; (association = hf_table_next(more, &position));) {
            if (is_strong(association)) hf_release(hf_load_relaxed(&association->value));
            free(association);
        }
        hf_table_clear(more);
        free(more);
    }
}

void hf_associations_each(const HfRecord *record, HfVisitor *visit, void *context) {
    const HfTable *more = hf_load_relaxed(&record->more_associations);
    size_t position = 0;
    for (const HfAssociation *association = &record->first_association; association;
         association = more ? hf_table_next(more, &position) : NULL) {
        id value = hf_load_relaxed(&association->value);
        if (value && is_strong(association)) visit(value, association->key, context);
    }
}

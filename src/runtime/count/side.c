#include "count/side.h"
#include "base/memory.h"

typedef struct {
    HfRecord *record;
    size_t borrowers;
    bool lasting;
} Entry;

// Each under the stripe lock of the objects in it. Keys are negated, so that leak checkers do not follow them.
static HfTable tables[HF_STRIPE_COUNT];

static HfTable *table_of(id object) { return &tables[hf_stripe_of(object)]; }
static Entry *find_entry(id object) { return hf_table_search(table_of(object), -(uintptr_t)object, NULL, NULL); }

static Entry *ensure_entry(id object) {
    Entry *entry = find_entry(object);
    if (entry) return entry;
    entry = hf_allocate(sizeof *entry);
    entry->record = hf_record_allocate(object);
    hf_table_insert(table_of(object), -(uintptr_t)object, entry);
    return entry;
}

static void remove_if_unused(id object, Entry *entry) {
    if (entry->lasting || entry->borrowers) return;
    hf_table_remove(table_of(object), -(uintptr_t)object, entry);
    hf_record_free(entry->record);
    hf_free(entry);
}

static HfRecord *_Atomic *shortcut_of(id object) {
    return hf_in_memory(object) && hf_object_is(object, HF_META) ? &((Class)object)->info->record : NULL;
}

static bool has_header(id object) { return !hf_is_tagged(object) && hf_has_header(object); }

HfRecord *hf_record_find_slowly(id object) {
    HfRecord *_Atomic *shortcut = shortcut_of(object);
    if (shortcut) return hf_load_acquire(shortcut);
    if (has_header(object)) return hf_record_in_header(object);
    HF_HOLD(hf_stripe_lock(object));
    const Entry *entry = find_entry(object);
    return entry && entry->lasting ? entry->record : NULL;
}

HfRecord *hf_record_ensure_slowly(id object) {
    HfRecord *_Atomic *shortcut = shortcut_of(object);
    HfRecord *record = shortcut ? hf_load_acquire(shortcut) : NULL;
    if (record) return record;
    if (!shortcut && has_header(object)) {
        record = hf_record_in_header(object);
        return record ? record : hf_record_attach(object);
    }
    HF_HOLD(hf_stripe_lock(object));
    Entry *entry = ensure_entry(object);
    entry->lasting = true;
    if (shortcut) hf_store_release(shortcut, entry->record);
    return entry->record;
}

bool hf_record_is_borrowed(id object) { return !shortcut_of(object) && !has_header(object); }

HfRecord *hf_record_borrow(id object) {
    if (!hf_record_is_borrowed(object)) return hf_record_ensure_slowly(object);
    HF_HOLD(hf_stripe_lock(object));
    Entry *entry = ensure_entry(object);
    entry->borrowers++;
    return entry->record;
}

HfRecord *hf_record_find_borrowed(id object) {
    HF_HOLD(hf_stripe_lock(object));
    const Entry *entry = find_entry(object);
    return entry ? entry->record : NULL;
}

void hf_record_return(id object) {
    HF_HOLD(hf_stripe_lock(object));
    Entry *entry = find_entry(object);
    entry->borrowers--;
    remove_if_unused(object, entry);
}

bool hf_headerless_is_known(id object) {
    HF_HOLD(hf_stripe_lock(object));
    return find_entry(object);
}

void hf_headerless_forget(id object) {
    HF_HOLD(hf_stripe_lock(object));
    Entry *entry = find_entry(object);
    if (!entry) return;
    entry->lasting = false;
    remove_if_unused(object, entry);
}

void hf_headerless_each(void (*visit)(HfRecord *record, void *context), void *context) {
    for (size_t stripe = 0; stripe < HF_STRIPE_COUNT; stripe++) {
        HF_HOLD(&hf_locks[HF_LOCK_STRIPES + stripe]);
        size_t position = 0;
        for (const Entry *entry; (entry = hf_table_next(&tables[stripe], &position));) visit(entry->record, context);
    }
}

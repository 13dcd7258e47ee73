#include "dispatch/class_table.h"

// With more classes than this, few multipliers would do.
enum { MOST_TO_REARRANGE = HF_CLASS_TABLE_LENGTH / 2, MOST_MULTIPLIERS = 256 };

uint64_t hf_watched_keys[HF_WATCHED_KEY_WORDS];

static void write_word(uint64_t *word, uint64_t value) {
    // A page of tables that stay empty then takes no memory.
    if (*word != value) __atomic_store_n(word, value, __ATOMIC_RELEASE);
}

// False if two of the entries would share a place.
static bool arrange(HfClassTable *table, const uint64_t *entries, size_t count, unsigned payload_bits) {
    for (size_t index = 0; index < count; index++) {
        uint64_t *place = &table->entries[hf_class_table_index(entries[index] >> payload_bits, table->multiplier)];
        if (*place) return false;
        *place = entries[index];
    }
    return true;
}

static void rearrange(HfClassTable *table, unsigned payload_bits, uint64_t added) {
    uint64_t entries[HF_CLASS_TABLE_LENGTH + 1] = {added};
    size_t count = 1;
    for (size_t index = 0; index < HF_CLASS_TABLE_LENGTH; index++)
        if (table->entries[index]) entries[count++] = table->entries[index];

    uint64_t multiplier = table->multiplier;
    for (int attempt = 0; count <= MOST_TO_REARRANGE && attempt < MOST_MULTIPLIERS; attempt++) {
        // Knuth's generator for MMIX.
        multiplier = multiplier * 6364136223846793005U + 1442695040888963407U;
        HfClassTable trial = {.multiplier = multiplier};
        if (!arrange(&trial, entries, count, payload_bits)) continue;
        write_word(&table->multiplier, multiplier);
        for (size_t index = 0; index < HF_CLASS_TABLE_LENGTH; index++)
            write_word(&table->entries[index], trial.entries[index]);
        return;
    }
}

void hf_class_table_set(HfClassTable *table, unsigned payload_bits, Class cls, uint64_t entry) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    uint64_t *place = &table->entries[hf_class_table_index((uintptr_t)cls, table->multiplier)];
    if (!*place || *place >> payload_bits == (uintptr_t)cls)
        write_word(place, entry);
    else if (entry)
        rearrange(table, payload_bits, entry);
}

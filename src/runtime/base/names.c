#include "base/names.h"
#include "base/lock.h"
#include "base/memory.h"

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0xFF51AFD7ED558CCDU;
    return hash ^ (hash >> 32);
}

static uintptr_t hash_text(const char *text, size_t length) {
    uint64_t hash = length, word = 0;
    if (length < sizeof word) {
        for (size_t index = 0; index < length; index++) word = word << 8 | (uint8_t)text[index];
        return word;
    }
    for (size_t offset = 0; offset + sizeof word < length; offset += sizeof word) {
        memcpy(&word, text + offset, sizeof word);
        hash = mix(hash, word);
    }
    memcpy(&word, text + length - sizeof word, sizeof word); // may overlap the word before it
    return mix(hash, word);
}

static bool has_text(const void *name, const void *text) { return strcmp(((const HfName *)name)->text, text) == 0; }

HfName *hf_name_find(const HfNames *names, const char *text) {
    return hf_table_search(&names->table, hash_text(text, strlen(text)), has_text, text);
}

static HfName *allocate_name(size_t length) {
    // Method caches index by the address of the text in units of 16 bytes. Odd numbers of units keep a run of names
    // of one length from crowding into a few slots.
    size_t size = hf_align_up(sizeof(HfName) + length + 1, 16) | 16;
    for (;;) {
        HfName *name = hf_allocate_permanent(size);
        if ((uintptr_t)name->text % HF_SMALLEST_PAGE >= sizeof *name) return name; // as hf_name_at needs
        (void)hf_allocate_permanent(16);
    }
}

HfName *hf_name_intern(HfNames *names, const char *text) {
    size_t length = strlen(text);
    uintptr_t hash = hash_text(text, length);
    HfName *name = hf_table_search(&names->table, hash, has_text, text);
    if (name) return name;

    HF_HOLD(&hf_locks[HF_LOCK_NAMES]);
    name = hf_table_search(&names->table, hash, has_text, text);
    if (name) return name;
    name = allocate_name(length);
    name->self = memcpy(name->text, text, length + 1);
    hf_table_insert(&names->table, hash, name);
    return name;
}

void *hf_name_value(const HfNames *names, const char *text) {
    HfName *name = text ? hf_name_find(names, text) : NULL;
    return name ? hf_load_acquire(&name->value) : NULL;
}

const char *hf_lasting_text(const char *text) {
    static HfNames texts = HF_NAMES_INITIALIZER;
    return hf_name_intern(&texts, text)->text;
}

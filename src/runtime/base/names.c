#include "base/names.h"
#include "base/lock.h"

typedef struct {
    const char *start;
    size_t length;
} Text;

HF_INLINE uint64_t read_bytes(const char *place, size_t count) {
    uint64_t word = 0;
    memcpy(&word, place, count);
    return word;
}

HF_INLINE uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0xFF51AFD7ED558CCDU;
    return hash ^ (hash >> 32);
}

// The top byte is the length, if that is less than LONG_TEXT. The rest of a text shorter than a word is the text
// itself.
enum { WORD = sizeof(uint64_t), LONG_TEXT = 0xFF, LENGTH_SHIFT = 56 };

HF_INLINE uintptr_t key_of(Text text) {
    const char *start = text.start;
    size_t length = text.length;
    uint64_t rest = 0;
    if (length >= WORD) {
        for (size_t offset = 0; offset + WORD < length; offset += WORD)
            rest = mix(rest, read_bytes(start + offset, WORD));
        rest = mix(rest, read_bytes(start + length - WORD, WORD)) >> (64 - LENGTH_SHIFT); // may overlap the word before
    } else if (length >= 4) {
        rest = read_bytes(start, 4) | read_bytes(start + length - 4, 4) << 8 * (length - 4);
    } else if (length) {
        rest = read_bytes(start, 2) | read_bytes(start + length - 1, 1) << 16; // the terminator may be one of the two
    }
    return (length < LONG_TEXT ? length : LONG_TEXT) << LENGTH_SHIFT | rest;
}

// Asked only about a name with the same key.
HF_INLINE bool has_text(const void *name, const void *wanted) {
    const char *known = ((const HfName *)name)->text;
    Text text = *(const Text *)wanted;
    if (text.length < WORD) return true;
    if (hf_unlikely(text.length >= LONG_TEXT)) return strcmp(known, text.start) == 0;
    size_t last = text.length - WORD;
    uint64_t difference = read_bytes(known + last, WORD) ^ read_bytes(text.start + last, WORD);
    for (size_t offset = 0; offset < last; offset += WORD)
        difference |= read_bytes(known + offset, WORD) ^ read_bytes(text.start + offset, WORD);
    return !difference;
}

HF_INLINE HfName *find(const HfNames *names, Text text) {
    return hf_table_search(&names->table, key_of(text), has_text, &text);
}

HfName *hf_name_find(const HfNames *names, const char *text) { return find(names, (Text){text, strlen(text)}); }

void *hf_name_value(const HfNames *names, const char *text) {
    HfName *name = hf_likely(text) ? find(names, (Text){text, strlen(text)}) : NULL;
    return name ? hf_load_acquire(&name->value) : NULL;
}

static HfName *allocate_name(HfArena *arena, size_t length) {
    // Method caches index by the address of the text in units of 16 bytes. Odd numbers of units keep a run of names
    // of one length from crowding into a few slots.
    size_t size = hf_align_up(sizeof(HfName) + length + 1, 16) | 16;
    for (;;) {
        HfName *name = hf_arena_allocate(arena, size);
        if ((uintptr_t)name->text % HF_SMALLEST_PAGE >= sizeof *name) return name; // as hf_name_at needs
    }
}

static HfName *find_or_add(HfNames *names, Text text) {
    HfName *name = find(names, text);
    if (name) return name;
    name = allocate_name(&names->arena, text.length);
    name->self = memcpy(name->text, text.start, text.length + 1);
    hf_table_insert(&names->table, key_of(text), name);
    return name;
}

static HF_NOINLINE HfName *add(HfNames *names, Text text) {
    HF_HOLD(&hf_locks[HF_LOCK_NAMES]);
    return find_or_add(names, text);
}

HfName *hf_name_intern_locked(HfNames *names, const char *text) {
    hf_assert(hf_lock_is_held(&hf_locks[HF_LOCK_NAMES]));
    return find_or_add(names, (Text){text, strlen(text)});
}

HfName *hf_name_intern(HfNames *names, const char *text) {
    Text wanted = {text, strlen(text)};
    HfName *name = find(names, wanted);
    return hf_likely(name) ? name : add(names, wanted);
}

const char *hf_lasting_text(const char *text) {
    static HfNames texts = HF_NAMES_INITIALIZER;
    return hf_name_intern(&texts, text)->text;
}

#include "inspector/outside/captures.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define HELPER_PREFIX "__copy_helper_block_"

enum { DESCRIBED_WORDS = 64 };

typedef struct {
    uint64_t strong;  // a bit for each word of the block
    bool is_complete; // it retains no other
} Helper;

// In "__copy_helper_block_e8_32s40w", options and the alignment are followed by an offset and a kind for each capture
// that needs work: s, o and b are retained, w is weak, r is a __block variable, and c and n are structures.
static Helper parse_helper(const char *name) {
    Helper helper = {0};
    const char *rest = name && starts_with(name, HELPER_PREFIX) ? strchr(name + strlen(HELPER_PREFIX), '_') : NULL;
    if (!rest) return helper;
    for (rest++; isdigit((unsigned char)*rest);) {
        char *kind;
        size_t word = strtoul(rest, &kind, 10) / WORD;
        if (!*kind || !strchr("sobwr", *kind) || word >= DESCRIBED_WORDS) return helper;
        if (strchr("sob", *kind)) helper.strong |= (uint64_t)1 << word;
        for (rest = kind; islower((unsigned char)*rest);) rest++;
    }
    helper.is_complete = true;
    return helper;
}

Hold capture_hold(Captures *captures, const Node *block, size_t word) {
    const BlockHeader *header = block->bytes;
    if (!(header->flags & BLOCK_HAS_HELPERS)) return HOLD_BORROWED;
    void **slot = map_slot(&captures->known, header->descriptor);
    if (!*slot) {
        const Target *target = captures->target;
        uintptr_t function = memory_word(&target->memory, header->descriptor + offsetof(BlockDescriptor, copy_helper));
        Helper *parsed = allocated(malloc(sizeof *parsed));
        *parsed = parse_helper(symbol_at(&target->modules, function));
        *slot = parsed;
    }
    const Helper *helper = *slot;
    if (word < DESCRIBED_WORDS && helper->strong >> word & 1) return HOLD_STRONG;
    return helper->is_complete ? HOLD_BORROWED : HOLD_POSSIBLE;
}

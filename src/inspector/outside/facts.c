#include "inspector/outside/facts.h"

#include "base/layout_description.h"
#include "common/support.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Memory *memory;
    uintptr_t table;
    const char *label;
} Reader;

static uint64_t fact(const Reader *reader, const char *name, uint64_t least, uint64_t most) {
    for (uintptr_t address = reader->table;; address += sizeof(HfLayoutFact)) {
        const HfLayoutFact *each = memory_bytes(reader->memory, address, sizeof *each);
        if (!each && address == reader->table) fail("%s: its runtime's data cannot be read", reader->label);
        if (!each || !each->name[0]) break;
        if (strncmp(each->name, name, sizeof each->name) != 0) continue;
        uint64_t value = memory_word(reader->memory, address + offsetof(HfLayoutFact, value));
        if (least <= value && value <= most) return value;
        break;
    }
    fail("%s runs on another version of Holdfast, whose layout has no usable \"%s\"; use that version's holdfast",
         reader->label, name);
}

Facts facts_read(const Memory *memory, uintptr_t table, const char *label) {
    Reader reader = {memory, table, label};
    uint64_t version = fact(&reader, "version", ANY_VALUE);
    if (version != HF_LAYOUT_VERSION)
        fail("%s runs on another version of Holdfast, with layout %" PRIu64 " and not %d; use that version's holdfast",
             label, version, HF_LAYOUT_VERSION);
    Facts facts;
#define READ_FACT(member, ...) facts.member = fact(&reader, __VA_ARGS__);
    EACH_FACT(READ_FACT)
#undef READ_FACT
    return facts;
}

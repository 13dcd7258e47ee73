#include "exception/landing.h"
#include "exception/dwarf.h"

typedef struct {
    const uint8_t *end; // entries are counted backwards from here
    uint8_t encoding;
    HfClauses clauses;
} Types;

// `actions` is a chain of clauses in the order in which they are tried.
static HfLanding choose_clause(uintptr_t pad, const uint8_t *actions, Types types, const HfThrown *thrown) {
    HfLanding landing = {.kind = HF_LANDING_NONE, .pad = pad};
    for (;;) {
        intptr_t selector = hf_read_sleb(&actions);
        if (selector < 0) return (HfLanding){.kind = HF_LANDING_RESTRICTED};
        if (selector == 0) {
            landing.kind = HF_LANDING_CLEANUP;
        } else {
            const uint8_t *entry = types.end - (size_t)selector * hf_encoded_size(types.encoding);
            const void *type = hf_read_pointer(&entry, types.encoding);
            const char *name = type && types.clauses == HF_CLAUSES_TYPE_INFOS ? hf_type_info_name(type) : type;
            landing.passed_cxx_clause |= type && !name;
            if (!type || (name && hf_name_catches(name, thrown))) {
                landing.kind = HF_LANDING_HANDLER;
                landing.selector = selector;
                landing.typed = type != NULL;
                return landing;
            }
        }
        const uint8_t *link = actions;
        intptr_t distance = hf_read_sleb(&link);
        if (!distance) return landing;
        actions += distance;
    }
}

HfLanding hf_find_landing(const uint8_t *table, uintptr_t function, uintptr_t pc, HfClauses clauses,
                          const HfThrown *thrown) {
    uint8_t encoding = *table++;
    uintptr_t pads = encoding == DW_EH_PE_omit ? function : (uintptr_t)hf_read_pointer(&table, encoding);
    Types types = {.encoding = *table++, .clauses = clauses};
    size_t types_distance = types.encoding == DW_EH_PE_omit ? 0 : hf_read_uleb(&table);
    types.end = table + types_distance;
    encoding = *table++;
    size_t sites_size = hf_read_uleb(&table);
    const uint8_t *actions = table + sites_size;

    while (table < actions) {
        uintptr_t start = function + hf_read_number(&table, encoding);
        uintptr_t length = hf_read_number(&table, encoding);
        uintptr_t pad = hf_read_number(&table, encoding);
        uintptr_t action = hf_read_uleb(&table);
        if (pc < start) break;
        if (pc >= start + length) continue;
        if (!pad) return (HfLanding){.kind = HF_LANDING_NONE};
        if (!action) return (HfLanding){.kind = HF_LANDING_CLEANUP, .pad = pads + pad};
        return choose_clause(pads + pad, actions + action - 1, types, thrown);
    }
    return (HfLanding){.kind = HF_LANDING_RESTRICTED};
}

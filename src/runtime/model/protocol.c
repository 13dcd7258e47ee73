#include "model/protocol.h"
#include "base/memory.h"

Class hf_protocol_class;
static HfNames protocol_names = HF_NAMES_INITIALIZER;

Protocol *hf_protocol_named(const char *name) { return hf_name_value(&protocol_names, name); }

Protocol *hf_protocol_register(Protocol *protocol) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    HfName *name = hf_name_intern(&protocol_names, protocol->name);
    Protocol *first = hf_load_relaxed(&name->value);
    if (protocol->isa != hf_protocol_class) protocol->isa = hf_protocol_class;
    if (first) return first;
    hf_protocol_list_register(protocol->protocols); // the compiler and the API both rule out cycles
    hf_store_release(&name->value, protocol);
    return protocol;
}

void hf_protocol_list_register(HfProtocolList *list) {
    for (; list; list = list->next)
        for (size_t index = 0; index < list->count; index++)
            list->protocols[index] = hf_protocol_register(list->protocols[index]);
}

Protocol **hf_protocols_copy(unsigned *out_count) {
    HfVector protocols = {0};
    HF_HOLD(&hf_locks[HF_LOCK_NAMES]);
    size_t position = 0;
    for (HfName *name; (name = hf_table_next(&protocol_names.table, &position));)
        if (hf_load_relaxed(&name->value)) hf_vector_append(&protocols, hf_load_relaxed(&name->value));
    return (Protocol **)hf_vector_finish(&protocols, out_count);
}

#include "inspector/outside/records.h"

static uintptr_t record_chunk(const Target *target, uint64_t number) {
    return memory_word(&target->memory, target->facts.record_chunks + number * sizeof(uintptr_t));
}

uintptr_t record_in(const Target *target, uint64_t header) {
    const Facts *facts = &target->facts;
    if (!(header & facts->header_has_record)) return 0;
    uint64_t index = masked(header, facts->header_record_index);
    return record_chunk(target, index / facts->records_per_chunk) +
           index % facts->records_per_chunk * facts->record_stride;
}

Count count_in(const Target *target, uint64_t header) {
    const Facts *facts = &target->facts;
    uintptr_t record = record_in(target, header);
    if (!record) return (Count){masked(header, facts->header_count_less_one) + 1, header & facts->header_dying};
    uint64_t state = memory_word(&target->memory, record + facts->record_state);
    return (Count){masked(state, facts->record_count), state & facts->record_dying};
}

// A chunk may be shorter than its share of the indexes. The records that have been set up know their own index.
Ranges record_ranges(const Target *target) {
    const Facts *facts = &target->facts;
    Ranges ranges = {0};
    for (uint64_t number = 0; number < facts->record_chunk_count; number++) {
        uintptr_t start = record_chunk(target, number), end = start;
        if (!start) break;
        uint64_t index = number * facts->records_per_chunk, end_index = index + facts->records_per_chunk;
        for (; index < end_index && memory_bytes(&target->memory, end, facts->record_stride); index++) {
            if (memory_number(&target->memory, end + facts->record_index, sizeof(uint32_t)) != index) break;
            end += facts->record_stride;
        }
        ranges_add(&ranges, start, end);
    }
    return ranges;
}

uintptr_t record_object(const Target *target, uintptr_t record) {
    return -memory_word(&target->memory, record + target->facts.record_negated_object);
}

static uint64_t hold_of(const Target *target, uintptr_t association) {
    return memory_number(&target->memory, association + target->facts.association_hold, sizeof(uint8_t));
}

// 0 unless it is held strongly.
static uintptr_t strong_value(const Target *target, uintptr_t association) {
    const Facts *facts = &target->facts;
    uint64_t hold = hold_of(target, association);
    if (hold == facts->association_unused || hold == facts->association_assign) return 0;
    return memory_word(&target->memory, association + facts->association_value);
}

void each_association(const Target *target, uintptr_t record, void (*visit)(uintptr_t value, void *context),
                      void *context) {
    const Memory *memory = &target->memory;
    const Facts *facts = &target->facts;
    // The first association stays in use for as long as its record does.
    uintptr_t first = record + facts->record_first_association;
    if (hold_of(target, first) == facts->association_unused) return;
    uintptr_t value = strong_value(target, first);
    if (value) visit(value, context);

    uintptr_t table = memory_word(memory, record + facts->record_more_associations);
    uintptr_t array = memory_word(memory, table + facts->table_array);
    size_t count = memory_number(memory, array + facts->table_mask, sizeof(uint32_t)) + 1;
    uintptr_t slot = array + facts->table_slots;
    if (!memory_bytes(memory, slot, count * facts->table_slot_stride)) return;
    for (size_t i = 0; i < count; i++, slot += facts->table_slot_stride) {
        value = strong_value(target, memory_word(memory, slot + facts->table_slot_item));
        if (value) visit(value, context);
    }
}

// The layouts of the target's runtime, from the table `holdfast_layout` that it exports.
#pragma once
#include "inspector/outside/memory.h"

// For each fact that is needed: its member, its name in the table, and the least and greatest values that make sense.
// Offsets and addresses only lead to checked reads. The bounds are for what is divided by or counted up to.
#define ANY_VALUE 0, UINT64_MAX
#define ANY_MASK 1, UINT64_MAX
#define ANY_STRIDE 8, 4096
#define EACH_FACT(FACT)                                                                                                \
    FACT(freed_class, "object.freed_class", ANY_VALUE)                                                                 \
    FACT(class_superclass, "class.superclass", ANY_VALUE)                                                              \
    FACT(class_info, "class.info", ANY_VALUE)                                                                          \
    FACT(class_flags, "class.flags", ANY_VALUE)                                                                        \
    FACT(class_is_meta, "class.flags.meta", ANY_MASK)                                                                  \
    FACT(class_is_hidden, "class.flags.hidden", ANY_MASK)                                                              \
    FACT(class_counts_by_itself, "class.flags.custom_count", ANY_MASK)                                                 \
    FACT(info_name, "class_info.name", ANY_VALUE)                                                                      \
    FACT(info_ivars, "class_info.ivars", ANY_VALUE)                                                                    \
    FACT(info_properties, "class_info.properties", ANY_VALUE)                                                          \
    FACT(info_instance_size, "class_info.instance_size", ANY_VALUE)                                                    \
    FACT(ivar_list_count, "ivar_list.count", ANY_VALUE)                                                                \
    FACT(ivar_list_ivars, "ivar_list.ivars", ANY_VALUE)                                                                \
    FACT(ivar_stride, "ivar.stride", ANY_STRIDE)                                                                       \
    FACT(ivar_name, "ivar.name", ANY_VALUE)                                                                            \
    FACT(ivar_type, "ivar.type", ANY_VALUE)                                                                            \
    FACT(ivar_offset_address, "ivar.offset_address", ANY_VALUE)                                                        \
    FACT(ivar_size, "ivar.size", ANY_VALUE)                                                                            \
    FACT(ivar_flags, "ivar.flags", ANY_VALUE)                                                                          \
    FACT(ivar_ownership, "ivar.flags.ownership", ANY_MASK)                                                             \
    FACT(ivar_strong, "ivar.flags.strong", ANY_VALUE)                                                                  \
    FACT(property_list_count, "property_list.count", ANY_VALUE)                                                        \
    FACT(property_list_next, "property_list.next", ANY_VALUE)                                                          \
    FACT(property_list_properties, "property_list.properties", ANY_VALUE)                                              \
    FACT(property_stride, "property.stride", ANY_STRIDE)                                                               \
    FACT(property_attributes, "property.attributes", ANY_VALUE)                                                        \
    FACT(table_array, "table.array", ANY_VALUE)                                                                        \
    FACT(table_mask, "table_array.mask", ANY_VALUE)                                                                    \
    FACT(table_slots, "table_array.slots", ANY_VALUE)                                                                  \
    FACT(table_slot_stride, "table_slot.stride", ANY_STRIDE)                                                           \
    FACT(table_slot_item, "table_slot.item", ANY_VALUE)                                                                \
    FACT(chunk_map, "chunk_map", ANY_VALUE)                                                                            \
    FACT(chunk_map_leaves, "chunk_map.leaves", 1, 1 << 16)                                                             \
    FACT(chunk_map_leaf_size, "chunk_map.leaf_size", 1, 1 << 20)                                                       \
    FACT(chunk_unit, "chunk_map.unit", 4096, 1 << 24)                                                                  \
    FACT(chunk_alignment, "chunk.alignment", 4096, 1 << 27)                                                            \
    FACT(chunk_slabs, "chunk.slabs", ANY_VALUE)                                                                        \
    FACT(slab_stride, "slab.stride", ANY_STRIDE)                                                                       \
    FACT(slab_starts, "slab.starts", ANY_VALUE)                                                                        \
    FACT(slab_size, "slab.size", 1024, 1 << 24)                                                                        \
    FACT(granule, "slab.granule", 16, 64)                                                                              \
    FACT(cookie_distance, "cookie.distance", 8, 64)                                                                    \
    FACT(cookie_scrambler, "cookie.scrambler", ANY_VALUE)                                                              \
    FACT(cookie_largest_offset, "cookie.largest_offset", 16, 1 << 15)                                                  \
    FACT(header_size, "header.size", 8, 8)                                                                             \
    FACT(header_size_class, "header.size_class", 1, 1023)                                                              \
    FACT(header_dying, "header.dying", ANY_MASK)                                                                       \
    FACT(header_has_record, "header.has_record", ANY_MASK)                                                             \
    FACT(header_record_index, "header.record_index", ANY_MASK)                                                         \
    FACT(header_count_less_one, "header.count_less_one", ANY_MASK)                                                     \
    FACT(record_chunks, "record.chunks", ANY_VALUE)                                                                    \
    FACT(record_chunk_count, "record.chunks.count", 1, 1 << 20)                                                        \
    FACT(records_per_chunk, "record.per_chunk", 1, 1 << 24)                                                            \
    FACT(record_stride, "record.stride", ANY_STRIDE)                                                                   \
    FACT(record_index, "record.index", ANY_VALUE)                                                                      \
    FACT(record_negated_object, "record.negated_object", ANY_VALUE)                                                    \
    FACT(record_state, "record.state", ANY_VALUE)                                                                      \
    FACT(record_dying, "record.state.dying", ANY_MASK)                                                                 \
    FACT(record_count, "record.state.count", ANY_MASK)                                                                 \
    FACT(record_first_association, "record.first_association", ANY_VALUE)                                              \
    FACT(record_more_associations, "record.more_associations", ANY_VALUE)                                              \
    FACT(association_value, "association.value", ANY_VALUE)                                                            \
    FACT(association_hold, "association.hold", ANY_VALUE)                                                              \
    FACT(association_unused, "association.hold.unused", ANY_VALUE)                                                     \
    FACT(association_assign, "association.hold.assign", ANY_VALUE)                                                     \
    FACT(pool_thread_offset_address, "pool.thread_offset_address", ANY_VALUE)                                          \
    FACT(pool_top, "pool.top", ANY_VALUE)                                                                              \
    FACT(pool_array, "pool.array", ANY_VALUE)                                                                          \
    FACT(pool_first_entry, "pool.array.first_entry", ANY_VALUE)

typedef struct {
#define FACT_MEMBER(member, ...) uint64_t member;
    EACH_FACT(FACT_MEMBER)
#undef FACT_MEMBER
} Facts;

// Fails if the table is that of another version. `label` names the target.
Facts facts_read(const Memory *memory, uintptr_t table, const char *label);

// The bits of a word that a mask selects, as a number.
static inline uint64_t masked(uint64_t word, uint64_t mask) { return (word & mask) >> __builtin_ctzll(mask); }

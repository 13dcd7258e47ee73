#include "base/layout_description.h"
#include "heap/chunk.h"
#include "object/pool.h"
#include "object/weak.h"

const HfLayoutFact holdfast_layout[] = {
    {"version", HF_LAYOUT_VERSION},

    // model/object.h
    {"object.tag_mask", HF_TAG_MASK},
    {"object.tagged_classes", (uintptr_t)hf_tagged_classes},
    {"object.freed_class", (uintptr_t)&hf_freed_class},

    // model/class.h
    {"class.superclass", offsetof(struct objc_class, superclass)},
    {"class.info", offsetof(struct objc_class, info)},
    {"class.flags", offsetof(struct objc_class, flags)},
    {"class.flags.meta", HF_META},
    {"class.flags.hidden", HF_HIDDEN_CLASS},
    {"class.flags.immortal", HF_IMMORTAL},
    {"class.flags.custom_count", HF_CUSTOM_COUNT},
    {"class_info.name", offsetof(HfClassInfo, name)},
    {"class_info.ivars", offsetof(HfClassInfo, ivars)},
    {"class_info.properties", offsetof(HfClassInfo, properties)},
    {"class_info.instance_size", offsetof(HfClassInfo, instance_size)},
    {"class_names", (uintptr_t)&hf_class_names.table},
    {"name.value", offsetof(HfName, value)},

    // model/selector.h
    {"selector.name", offsetof(struct objc_selector, name)},

    // model/members.h
    {"ivar_list.count", offsetof(HfIvarList, count)},
    {"ivar_list.ivars", offsetof(HfIvarList, ivars)},
    {"ivar.stride", sizeof(struct objc_ivar)},
    {"ivar.name", offsetof(struct objc_ivar, name)},
    {"ivar.type", offsetof(struct objc_ivar, type)},
    {"ivar.offset_address", offsetof(struct objc_ivar, offset)},
    {"ivar.size", offsetof(struct objc_ivar, size)},
    {"ivar.flags", offsetof(struct objc_ivar, size) + sizeof(uint32_t)},
    {"ivar.flags.ownership", HF_OWNERSHIP_STRONG | HF_OWNERSHIP_WEAK},
    {"ivar.flags.strong", HF_OWNERSHIP_STRONG},
    {"ivar.flags.weak", HF_OWNERSHIP_WEAK},
    {"ivar.flags.unretained", HF_OWNERSHIP_UNRETAINED},
    {"property_list.count", offsetof(HfPropertyList, count)},
    {"property_list.next", offsetof(HfPropertyList, next)},
    {"property_list.properties", offsetof(HfPropertyList, properties)},
    {"property.stride", sizeof(struct objc_property)},
    {"property.attributes", offsetof(struct objc_property, attributes)},

    // base/table.h
    {"table.array", offsetof(HfTable, array)},
    {"table_array.mask", offsetof(HfTableArray, mask)},
    {"table_array.slots", offsetof(HfTableArray, slots)},
    {"table_slot.stride", sizeof(HfTableSlot)},
    {"table_slot.item", offsetof(HfTableSlot, item)},

    // heap/chunk.h, heap/slab.h and heap/large.h
    {"chunk_map", (uintptr_t)hf_chunk_map},
    {"chunk_map.leaves", HF_CHUNK_MAP_LEAVES},
    {"chunk_map.leaf_size", HF_CHUNK_MAP_LEAF_SIZE},
    {"chunk_map.unit", HF_CHUNK_UNIT},
    {"chunk.alignment", HF_LARGEST_CHUNK},
    {"chunk.slabs", offsetof(HfChunk, slabs)},
    {"slab.stride", sizeof(HfSlab)},
    {"slab.starts", offsetof(HfSlab, starts)},
    {"slab.size", HF_SLAB_SIZE},
    {"slab.granule", HF_GRANULE},
    {"cookie.distance", HF_COOKIE_DISTANCE},
    {"cookie.scrambler", HF_COOKIE_SCRAMBLER},
    {"cookie.largest_offset", HF_LARGEST_COOKIE_OFFSET},

    // count/header.h
    {"header.size", HF_HEADER_SIZE},
    {"header.size_class", HF_HEADER_SIZE_CLASS},
    {"header.dying", HF_HEADER_DYING},
    {"header.has_record", HF_HEADER_RECORD},
    {"header.record_index", (((uint64_t)1 << HF_RECORD_INDEX_BITS) - 1) << HF_HEADER_FIELD_SHIFT},
    {"header.count_less_one", HF_HEADER_COUNT},

    // count/record.h
    {"record.chunks", (uintptr_t)hf_record_chunks},
    {"record.chunks.count", HF_COUNT_OF(hf_record_chunks)},
    {"record.per_chunk", HF_RECORDS_PER_CHUNK},
    {"record.stride", sizeof(HfRecord)},
    {"record.index", offsetof(HfRecord, index)},
    {"record.negated_object", offsetof(HfRecord, negated_object)},
    {"record.state", offsetof(HfRecord, state)},
    {"record.state.dying", HF_STATE_DYING},
    {"record.state.cleared", HF_STATE_CLEARED},
    {"record.state.count", HF_STATE_COUNT},
    {"record.state.generation", HF_STATE_GENERATION},
    {"record.count_limit", HF_COUNT_LIMIT},
    {"record.first_association", offsetof(HfRecord, first_association)},
    {"record.more_associations", offsetof(HfRecord, more_associations)},
    {"association.value", offsetof(HfAssociation, value)},
    {"association.hold", offsetof(HfAssociation, hold)},
    {"association.hold.unused", HF_HOLD_UNUSED},
    {"association.hold.assign", HF_HOLD_ASSIGN},

    // object/weak.h
    {"weak_handle.mark", HF_STATE_MARK},
    {"weak_handle.record_index", (((uint64_t)1 << HF_RECORD_INDEX_BITS) - 1) << HF_HANDLE_INDEX_SHIFT},

    // object/pool.h; the structure is the thread-local variable hf_pool
    {"pool.thread_offset_address", (uintptr_t)&hf_pool_thread_offset},
    {"pool.top", offsetof(HfPool, top)},
    {"pool.array", offsetof(HfPool, array)},
    {"pool.array.first_entry", HF_POOL_FIRST_ENTRY * sizeof(id)},

    {"", 0},
};

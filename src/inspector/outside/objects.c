#include "inspector/outside/objects.h"

#include "inspector/outside/malloc_blocks.h"
#include "inspector/outside/records.h"

#include <stdlib.h>

typedef struct {
    Classes *classes;
    const Target *target;
    Allocations result;
    uintptr_t end; // of the last node
} Search;

// Damaged bookkeeping could otherwise make nodes overlap.
static void add_node(Search *search, const Node *node) {
    Allocations *result = &search->result;
    if (node->address < search->end) return;
    if (result->count == NO_NODE - 2) fail("%s has too many objects", search->target->label);
    result->nodes = grow(result->nodes, result->count, sizeof *node);
    result->nodes[result->count++] = *node;
    search->end = node->address + node->size;
}

// Blocks and cells are not cleared before they are filled, so only their own size is to be read. Returns false if
// that is not sound.
static bool measure_block(const Memory *memory, Node *node) {
    const CellHeader *cell = memory_bytes(memory, node->address, sizeof *cell);
    if (cell && cell->forwarding == node->address) {
        node->kind = NODE_CELL;
        node->layout = NULL;
        node->size = cell->size;
        return node->size >= sizeof *cell;
    }
    uintptr_t descriptor = memory_word(memory, node->address + offsetof(BlockHeader, descriptor));
    node->size = memory_word(memory, descriptor + offsetof(BlockDescriptor, size));
    return node->size >= sizeof(BlockHeader);
}

// `space` is the slot or the block from malloc, with its bookkeeping. It is empty if it is not known.
static void add_object(Search *search, uintptr_t address, Range space) {
    const Memory *memory = &search->target->memory;
    const TargetClass *cls = class_at(search->classes, memory_word(memory, address));
    bool has_space = space.start < space.end;
    Node node = {address, .size = has_space ? space.end - address : cls->instance_size, cls->layout,
                 .kind = NODE_OBJECT};
    bool is_sound = cls->layout && address % NODE_ALIGNMENT == 0;
    if (is_sound && cls->layout->is_block) is_sound = measure_block(memory, &node);
    if (node.size > SIZE_MAX - WORD || (has_space && (address > space.end || node.size > space.end - address)))
        is_sound = false;
    const uint64_t *header = is_sound ? memory_bytes(memory, address - WORD, WORD + node.size) : NULL;
    if (!header || node.size < WORD) {
        search->result.damaged++;
        return;
    }

    Count count = count_in(search->target, *header);
    node.bytes = header + 1;
    node.count = cls->counts_by_itself || count.references > UNKNOWN_COUNT ? UNKNOWN_COUNT : (uint32_t)count.references;
    if (count.is_dying && node.kind == NODE_OBJECT) node.kind = NODE_DYING;
    size_t overhead = has_space ? space.end - space.start - node.size : WORD;
    node.overhead = overhead < UINT16_MAX ? (uint16_t)overhead : UINT16_MAX;
    add_node(search, &node);
}

// How far into its block the object after a cookie lies, or 0 if the word at the address is no cookie.
static size_t cookie_offset(const Facts *facts, uintptr_t address, uint64_t word) {
    uint64_t offset = word - ((address + facts->cookie_distance) ^ facts->cookie_scrambler);
    return offset <= facts->cookie_largest_offset ? offset : 0;
}

static void add_slot(Search *search, uintptr_t slot, const uint64_t *words) {
    const Facts *facts = &search->target->facts;
    if (words[0] == facts->freed_class) return;
    uint64_t header = words[-1];
    // The header of a slot that holds a large object is just the slot's size.
    bool is_large = cookie_offset(facts, slot, words[0]);
    uint64_t granules = is_large ? header : header & facts->header_size_class;
    Range space = {slot - facts->header_size, slot - facts->header_size + granules * facts->granule};
    if (granules && granules < facts->slab_size / facts->granule)
        add_object(search, is_large ? slot + facts->cookie_distance : slot, space);
    else
        search->result.damaged++;
}

static void add_slab(Search *search, uintptr_t description, uintptr_t slab) {
    enum { WORD_BITS = 64 };
    const Memory *memory = &search->target->memory;
    const Facts *facts = &search->target->facts;
    const uint64_t *words = slab % WORD ? NULL : memory_bytes(memory, slab, facts->slab_size);
    for (size_t i = 0; words && i < facts->slab_size / facts->granule / WORD_BITS; i++) {
        uint64_t starts = memory_word(memory, description + facts->slab_starts + i * WORD);
        for (; starts; starts &= starts - 1) {
            size_t offset = (i * WORD_BITS + (size_t)__builtin_ctzll(starts)) * facts->granule;
            if (offset) add_slot(search, slab + offset, words + offset / WORD);
        }
    }
}

// The slabs whose place the chunk's description takes have no slots.
static void add_chunk(Search *search, Range chunk) {
    const Facts *facts = &search->target->facts;
    for (size_t i = 0; i < (chunk.end - chunk.start) / facts->slab_size; i++)
        add_slab(search, chunk.start + facts->chunk_slabs + i * facts->slab_stride, chunk.start + i * facts->slab_size);
}

static Ranges find_chunks(const Target *target) {
    const Facts *facts = &target->facts;
    Ranges chunks = {0};
    for (size_t i = 0; i < facts->chunk_map_leaves; i++) {
        uintptr_t address = memory_word(&target->memory, facts->chunk_map + i * WORD);
        const uint8_t *leaf = memory_bytes(&target->memory, address, facts->chunk_map_leaf_size);
        for (size_t j = 0; leaf && j < facts->chunk_map_leaf_size; j++) {
            uintptr_t start = (i * facts->chunk_map_leaf_size + j) * facts->chunk_alignment;
            size_t size = leaf[j] * facts->chunk_unit;
            if (size && size <= facts->chunk_alignment && memory_bytes(&target->memory, start, size))
                ranges_add(&chunks, start, start + size);
        }
    }
    return chunks;
}

// Each range goes from the start of a block to the object in it.
static Ranges find_large_objects(const Target *target, const Ranges *touched) {
    const Facts *facts = &target->facts;
    Ranges found = {0};
    for (size_t i = 0; i < touched->count; i++) {
        uintptr_t address = align_up(touched->items[i].start, NODE_ALIGNMENT), end = touched->items[i].end;
        const uint64_t *words = memory_bytes(&target->memory, address, end - address);
        for (; words && address + NODE_ALIGNMENT <= end; address += NODE_ALIGNMENT, words += NODE_ALIGNMENT / WORD) {
            uintptr_t object = address + facts->cookie_distance;
            size_t offset = cookie_offset(facts, address, *words);
            if (offset) ranges_add(&found, object - offset, object);
        }
    }
    return found;
}

// The rest of a list of ranges.
typedef struct {
    const Ranges *ranges;
    size_t position;
} Cursor;

static uintptr_t next_start(const Cursor *cursor) {
    return cursor->position < cursor->ranges->count ? cursor->ranges->items[cursor->position].start : UINTPTR_MAX;
}

static Range take(Cursor *cursor) { return cursor->ranges->items[cursor->position++]; }

static void add_memory(Search *search, Range block) {
    size_t size = block.end - block.start;
    const void *bytes = memory_bytes(&search->target->memory, block.start, size);
    add_node(search, &(Node){block.start, bytes, size, .overhead = MALLOC_OVERHEAD, .kind = NODE_MEMORY});
}

static void add_in_order(Search *search, Cursor chunks, Cursor blocks, Cursor large) {
    for (;;) {
        uintptr_t chunk = next_start(&chunks), block = next_start(&blocks), large_block = next_start(&large);
        if (chunk < block && chunk < large_block) {
            add_chunk(search, take(&chunks));
        } else if (block < large_block) {
            add_memory(search, take(&blocks));
        } else if (large_block != UINTPTR_MAX) {
            Range space = {0};
            if (block == large_block) space = (Range){block - MALLOC_OVERHEAD, take(&blocks).end};
            add_object(search, take(&large).end, space);
        } else {
            return;
        }
    }
}

static Ranges known_memory(const Target *target, const Ranges *chunks, const Ranges *records) {
    Ranges known = {0};
    ranges_add_all(&known, chunks);
    ranges_add_all(&known, records);
    for (size_t i = 0; i < target->modules.count; i++) ranges_add_all(&known, &target->modules.items[i].data);
    ranges_join(&known);
    return known;
}

Allocations find_allocations(Classes *classes, const Ranges *records) {
    const Target *target = classes->target;
    Ranges chunks = find_chunks(target);
    Ranges known = known_memory(target, &chunks, records);
    Ranges rest = ranges_subtract(&target->memory.writable, &known);
    Ranges touched = ranges_subtract(&target->memory.touched, &known);
    MallocBlocks from_malloc = find_malloc_blocks(&target->memory, &rest, &touched);
    Ranges large = find_large_objects(target, &touched);

    Search search = {classes, target, {.knows_malloc = from_malloc.has_arena}, 0};
    add_in_order(&search, (Cursor){&chunks, 0}, (Cursor){&from_malloc.blocks, 0}, (Cursor){&large, 0});
    search.result.nodes = grow(search.result.nodes, search.result.count, sizeof(Node));
    search.result.other_memory = ranges_subtract(&rest, &from_malloc.heaps);
    free(from_malloc.blocks.items);
    return search.result;
}

#include "inspector/graph/node.h"

#include "common/map.h"

#include <stdlib.h>
#include <string.h>

const char *node_name(const Node *node) {
    if (node_is_object(node)) return node->layout->name;
    return node->kind == NODE_CELL ? "__block variable" : "(memory)";
}

uint64_t node_ivar(const Node *object, const char *name) {
    const Field *field = field_named(object->layout, name);
    uint64_t value = 0;
    if (!field || field->end > object->size) return value;
    size_t size = field->end - field->start;
    memcpy(&value, (const char *)object->bytes + field->start, size < WORD ? size : WORD);
    return value;
}

enum { BITMAP_WORDS = 4, WORD_BITS = 64, PAGE_BYTES = BITMAP_WORDS * WORD_BITS * NODE_ALIGNMENT };

typedef struct NodePage {
    uintptr_t number;              // 0 for an unused entry
    uint64_t starts[BITMAP_WORDS]; // a bit for each place where a node can begin
    NodeIndex after[BITMAP_WORDS]; // how many nodes begin before the end of each word's part of the page
} NodePage;

// The page's entry, or the unused one where it belongs.
static NodePage *entry_for(const NodeFinder *finder, uintptr_t number) {
    size_t position = hash_word(0, number) & finder->mask;
    while (finder->pages[position].number && finder->pages[position].number != number)
        position = (position + 1) & finder->mask;
    return &finder->pages[position];
}

static size_t place_in_page(uintptr_t address) { return address % PAGE_BYTES / NODE_ALIGNMENT; }

NodeFinder finder_create(const Node *nodes, NodeIndex count) {
    size_t page_count = 1;
    for (NodeIndex i = 1; i < count; i++)
        page_count += nodes[i].address / PAGE_BYTES != nodes[i - 1].address / PAGE_BYTES;
    size_t capacity = 2;
    while (capacity < 2 * page_count) capacity *= 2;

    NodeFinder finder = {nodes, count, allocated(calloc(capacity, sizeof(NodePage))), capacity - 1};
    for (NodeIndex i = 0; i < count; i++) {
        NodePage *page = entry_for(&finder, nodes[i].address / PAGE_BYTES);
        size_t place = place_in_page(nodes[i].address);
        for (size_t word = 0; word < BITMAP_WORDS; word++) {
            if (word >= place / WORD_BITS)
                page->after[word] = i + 1;
            else if (!page->number)
                page->after[word] = i;
        }
        page->number = nodes[i].address / PAGE_BYTES;
        page->starts[place / WORD_BITS] |= (uint64_t)1 << place % WORD_BITS;
    }
    return finder;
}

// For the middle of a large node, and for what lies between the parts of the heap.
static NodeIndex search_nodes(const NodeFinder *finder, uintptr_t address) {
    NodeIndex low = 0;
    for (NodeIndex high = finder->count; high - low > 1;) {
        NodeIndex middle = low + (high - low) / 2;
        if (finder->nodes[middle].address <= address)
            low = middle;
        else
            high = middle;
    }
    return low;
}

// The last node that begins at or before the address, of which there must be one.
static NodeIndex last_from(const NodeFinder *finder, uintptr_t address) {
    const NodePage *page = entry_for(finder, address / PAGE_BYTES);
    if (!page->number) return search_nodes(finder, address);
    size_t place = place_in_page(address);
    uint64_t later = page->starts[place / WORD_BITS] >> place % WORD_BITS >> 1;
    return page->after[place / WORD_BITS] - (NodeIndex)__builtin_popcountll(later) - 1;
}

NodeIndex finder_find(const NodeFinder *finder, uintptr_t address) {
    if (!finder->count || address < finder->nodes[0].address) return NO_NODE;
    const Node *last = &finder->nodes[finder->count - 1];
    if (address > last->address + last->size) return NO_NODE;
    NodeIndex index = last_from(finder, address);
    uintptr_t offset = address - finder->nodes[index].address;
    return offset == 0 || offset < finder->nodes[index].size ? index : NO_NODE;
}

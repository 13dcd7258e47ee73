#include "inspector/outside/fill.h"

#include "inspector/outside/captures.h"
#include "inspector/outside/elements.h"
#include "inspector/outside/malloc_blocks.h"
#include "inspector/outside/objects.h"
#include "inspector/outside/records.h"
#include "inspector/outside/roots.h"

typedef struct {
    const TargetHeap *heap;
    Captures captures;
} Filling;

static Hold capture(const Node *block, size_t word, void *filling) {
    return capture_hold(&((Filling *)filling)->captures, block, word);
}

static void add_association(uintptr_t value, void *graph) { graph_add_association(graph, value); }

static void add_other_edges(Graph *graph, const Node *object, void *filling) {
    const TargetHeap *heap = ((const Filling *)filling)->heap;
    const Target *target = heap->target;
    if (!heap->knows_malloc && object->layout->is_collection) add_elements(graph, &target->memory, object);
    uintptr_t record = record_in(target, node_header(object));
    if (record) each_association(target, record, add_association, graph);
}

TargetHeap heap_of_target(const Target *target, void (*progress)(const char *stage, size_t nodes)) {
    TargetHeap heap = {target, .classes = {.target = target}};
    Ranges records = record_ranges(target);
    Allocations found = find_allocations(&heap.classes, &records);
    heap.damaged = found.damaged;
    heap.knows_malloc = found.knows_malloc;

    progress("following references", found.count);
    Filling filling = {&heap, {.target = target}};
    GraphSource source = {capture, add_other_edges, &filling, MALLOC_OVERHEAD};
    heap.graph = graph_create(found.nodes, found.count, &source);

    progress("finding what is reachable", found.count);
    add_target_roots(&heap.graph, target, &found.other_memory, &records);
    graph_find_reachable(&heap.graph);
    return heap;
}

#include "inspector/outside/roots.h"

#include "inspector/outside/records.h"

#include <stdlib.h>
#include <string.h>

// glibc keeps a thread's descriptor, which holds the values of its keys, on one side of the thread pointer. The static
// thread-local variables are on the other.
enum { DESCRIPTOR_SIZE = 4096 };

#ifdef __x86_64__
enum { RED_ZONE = 128 };
static uintptr_t stack_pointer(const TargetThread *thread) { return thread->registers.rsp; }
static Range around_thread_pointer(uintptr_t pointer, size_t variables) {
    return (Range){pointer - variables, pointer + DESCRIPTOR_SIZE};
}
#else
enum { RED_ZONE = 0 };
static uintptr_t stack_pointer(const TargetThread *thread) { return thread->registers.sp; }
static Range around_thread_pointer(uintptr_t pointer, size_t variables) {
    return (Range){pointer - DESCRIPTOR_SIZE, pointer + variables};
}
#endif

typedef struct {
    Graph *graph;
    const Target *target;
    const Ranges *other_memory;
    Ranges of_threads; // the parts of that memory which are stacks and thread-local variables
    uintptr_t owner;   // of the associations that are being visited
} Search;

// `thread` is 0 for memory that is known by its address.
static void scan(const Search *search, Range range, RootKind kind, pid_t thread) {
    uintptr_t start = align_up(range.start, WORD);
    if (start >= range.end) return;
    const uintptr_t *words = memory_bytes(&search->target->memory, start, range.end - start);
    for (size_t i = 0; words && i < (range.end - start) / WORD; i++)
        if (words[i]) graph_add_root(search->graph, words[i], kind, thread ? (uintptr_t)thread : start + i * WORD);
}

// Of two paths that are equally short, the one from the earlier root is shown.
static void add_globals(const Search *search, Origin origin) {
    const Modules *modules = &search->target->modules;
    for (size_t i = 0; i < modules->count; i++) {
        const Module *module = &modules->items[i];
        for (size_t j = 0; module->origin == origin && j < module->data.count; j++)
            scan(search, module->data.items[j], ROOT_GLOBAL, 0);
    }
}

static void add_association(uintptr_t value, void *context) {
    const Search *search = context;
    graph_add_root(search->graph, value, ROOT_ASSOCIATION, search->owner);
}

static void add_foreign_associations(Search *search, Range records) {
    const Graph *graph = search->graph;
    for (uintptr_t record = records.start; record < records.end; record += search->target->facts.record_stride) {
        search->owner = record_object(search->target, record);
        NodeIndex node = finder_find(&graph->finder, search->owner);
        if (node == NO_NODE || graph->nodes[node].kind == NODE_MEMORY)
            each_association(search->target, record, add_association, search);
    }
}

static void add_pool(const Search *search, const TargetThread *thread) {
    const Memory *memory = &search->target->memory;
    const Facts *facts = &search->target->facts;
    uintptr_t offset = memory_word(memory, facts->pool_thread_offset_address);
    if (!offset) return;
    uintptr_t pool = thread->thread_pointer + offset;
    uintptr_t first = memory_word(memory, pool + facts->pool_array) + facts->pool_first_entry;
    scan(search, (Range){first, memory_word(memory, pool + facts->pool_top)}, ROOT_POOL, thread->id);
}

// The mapping or the block from malloc that holds an address.
static Range surroundings(const Search *search, uintptr_t address) {
    NodeIndex index = finder_find(&search->graph->finder, address);
    if (index == NO_NODE) return ranges_find(search->other_memory, address);
    const Node *node = &search->graph->nodes[index];
    return (Range){node->address, node->address + node->size};
}

static Range clipped(Range range, Range bounds) {
    if (range.start < bounds.start) range.start = bounds.start;
    if (range.end > bounds.end) range.end = bounds.end;
    return range;
}

static void add_thread(Search *search, const TargetThread *thread) {
    const Target *target = search->target;
    Range locals = around_thread_pointer(thread->thread_pointer, target->modules.thread_local_size);
    // A static executable's main thread has its variables before the first block of malloc's heap.
    locals = clipped(locals, ranges_find(&target->memory.writable, thread->thread_pointer));
    scan(search, locals, ROOT_THREAD_LOCAL, thread->id);
    ranges_add(&search->of_threads, locals.start, locals.end);

    uintptr_t registers[sizeof thread->registers / WORD];
    memcpy(registers, &thread->registers, sizeof registers);
    for (size_t i = 0; i < COUNT_OF(registers); i++)
        graph_add_root(search->graph, registers[i], ROOT_STACK, (uintptr_t)thread->id);

    // Any thread but the first has its variables at the top of its stack, and the first has the highest mapping. On
    // another stack, such as a fibre's, what lies below the stack pointer may be in use too.
    uintptr_t pointer = stack_pointer(thread);
    Range stack = surroundings(search, pointer);
    bool is_below_locals = range_has(stack, thread->thread_pointer) && pointer < locals.start;
    if (is_below_locals) stack.end = locals.start;
    const Module *highest = &target->modules.items[target->modules.count - 1];
    bool is_first_stack = thread->id == target->id && stack.end > highest->extent.start;
    Range used = clipped((Range){pointer - RED_ZONE, stack.end}, stack);
    scan(search, used, ROOT_STACK, thread->id);
    ranges_add(&search->of_threads, is_below_locals || is_first_stack ? stack.start : used.start, stack.end);
}

static void add_mappings(Search *search) {
    const Memory *memory = &search->target->memory;
    Ranges ignored = ranges_subtract(&memory->writable, search->other_memory);
    ranges_add_all(&ignored, &search->of_threads);
    ranges_join(&ignored);
    Ranges mapped = ranges_subtract(&memory->touched, &ignored);
    for (size_t i = 0; i < mapped.count; i++) scan(search, mapped.items[i], ROOT_MAPPING, 0);
    free(mapped.items);
    free(ignored.items);
}

void add_target_roots(Graph *graph, const Target *target, const Ranges *other_memory, const Ranges *records) {
    Search search = {graph, target, other_memory, {0}, 0};
    add_globals(&search, ORIGIN_PROGRAM);
    add_globals(&search, ORIGIN_LIBRARY);
    add_globals(&search, ORIGIN_RUNTIME);
    for (size_t i = 0; i < records->count; i++) add_foreign_associations(&search, records->items[i]);
    for (size_t i = 0; i < target->thread_count; i++) add_pool(&search, &target->threads[i]);
    for (size_t i = 0; i < target->thread_count; i++) add_thread(&search, &target->threads[i]);
    add_mappings(&search);
    free(search.of_threads.items);
}

// `holdfast leaks`: notes where each object comes from, and searches the heap when the program ends.
#include "inspector/base/memory.h"
#include "inspector/base/settings.h"
#include "inspector/leaks/fill.h"
#include "inspector/leaks/report.h"
#include "inspector/leaks/scaffolding.h"
#include "inspector/report/findings.h"
#include "inspector/tool.h"

enum { RECENT_COUNT = 128 };

// The objects that this thread has lately retained. Those that a block's copy helper retains are its strong captures,
// which the GNUstep ABI records nowhere. They are kept inverted, so that the search does not take them for pointers.
static HF_THREAD_LOCAL struct {
    uintptr_t objects[RECENT_COUNT];
    uint32_t count;
} recent;

static void note_retain(id object) { recent.objects[recent.count++ % RECENT_COUNT] = ~(uintptr_t)object; }

static Mark *captures_of(id block) { return shadow_of((char *)block + GRANULE); }

// Until the copy is done, the mark holds where its retains begin and the block's size. That mark's kind is none.
static void begin_copy(id block, size_t size) {
    size_t words = (size - sizeof(BlockHeader)) / sizeof(id);
    *captures_of(block) =
        mark(MARK_NONE, (words < DESCRIBED_CAPTURES ? words : DESCRIBED_CAPTURES) << 32 | recent.count);
}

static void end_copy(id block) {
    uint64_t pending = mark_value(*captures_of(block)), strong = 0;
    uint32_t first = (uint32_t)pending, words = (uint32_t)(pending >> 32);
    const uintptr_t *captures = (const uintptr_t *)((BlockHeader *)block + 1);
    bool is_known = recent.count - first <= RECENT_COUNT;
    for (uint32_t i = first; is_known && i != recent.count; i++) {
        uint32_t word = 0;
        while (word < words && (captures[word] != ~recent.objects[i % RECENT_COUNT] || strong >> word & 1)) word++;
        if (word < words) strong |= (uint64_t)1 << word;
    }
    *captures_of(block) = is_known ? mark(MARK_CAPTURES, strong) : 0;
    // To a block that captures this one, the whole copy is one retain.
    recent.count = first;
    note_retain(block);
}

static void note_allocation(const void *address, MarkKind kind, size_t size) {
    *shadow_of(address) = mark(kind, allocation(stack_here(WHOLE_STACK), size));
}

static void on_event(HfEvent event, id object, const void *address, size_t number) {
    switch (event) {
    case HF_EVENT_ALLOC:
        note_allocation(object, MARK_OBJECT, number);
        if (is_block_class(*(Class *)object)) begin_copy(object, number);
        break;
    case HF_EVENT_RETAIN: note_retain(object); break;
    case HF_EVENT_BLOCK_COPIED: end_copy(object); break;
    case HF_EVENT_DEALLOC:
        if (mark_kind(mark_at(object)) == MARK_OBJECT)
            *shadow_of(object) = mark(MARK_DYING, mark_value(mark_at(object)));
        break;
    case HF_EVENT_CELL_ALLOC: note_allocation(address, MARK_CELL, number); break;
    case HF_EVENT_CELL_FREE: *shadow_of(address) = 0; break;
    default: break;
    }
}

static bool on_keep(id object, size_t count) {
    (void)count;
    *shadow_of(object) = 0;
    if (is_block_class(*(Class *)object)) *captures_of(object) = 0;
    return false;
}

typedef struct {
    const Ending *ending;
    json_t *report;
    const char *failure; // what it would mean if the present step were given up
} Search;

static void search_heap(void *context) {
    Search *search = context;
    search->failure = "a thread did not stop, or stopped inside the runtime";
    Roots roots = stop_and_find_roots(search->ending);
    search->failure = "it is corrupt";
    Graph graph = graph_of_this_process(&roots);
    if (settings.format == FORMAT_FINDINGS) disregard_scaffolding(&graph);
    Groups groups = group_leaks(&graph, site_of_stack);
    if (settings.format == FORMAT_FINDINGS)
        journal_cycles(&groups);
    else
        describe_leaks(search->report, &groups);
}

static void finish(const Ending *ending) {
    Search search = {ending, report_new(), "the program has its own malloc, or is built with a sanitizer"};
    json_object_set_new(search.report, "signal", signal_json(ending));
    bool searched = wrapped_allocator() && attempt(search_heap, &search);
    if (settings.format == FORMAT_FINDINGS) {
        journal_finding("search", searched ? NULL : search.failure, NULL, 0);
        return;
    }
    if (!searched) json_object_set_new(search.report, "failure", json_string(search.failure));
    report_send(search.report, !searched || ending->signal || number_of(search.report, "objects"), say_leaks);
}

const Tool leaks_tool = {"leaks", on_event, on_keep, finish};

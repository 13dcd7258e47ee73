#include "heap.h"

#include "growth.h"
#include "inspect/drawing.h"
#include "overview.h"
#include "snapshot.h"
#include "text.h"
#include "why.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *target;
    const char *why, *save, *since, *graph;
    bool json;
} Options;

static const char *take_once(Words *words, const char *option) {
    const char *value = words_take_value(words, option);
    if (words_take_value(words, option)) fail("%s can be given only once", option);
    if (value && !*value) fail("%s needs a value", option);
    return value;
}

static Options parse_options(char **arguments) {
    Words words = {0};
    words_add_all(&words, (const char *const *)arguments);
    Options options = {0};
    options.why = take_once(&words, "--why");
    options.save = take_once(&words, "--save");
    options.since = take_once(&words, "--since");
    options.graph = take_once(&words, "--graph");
    options.json = words_take_flag(&words, "--json");
    for (size_t i = 0; i < words.count; i++)
        if (words.items[i][0] == '-') fail("heap has no option %s; see holdfast heap --help", words.items[i]);
    if (words.count != 1) fail("heap takes one process ID or core file; see holdfast heap --help");
    options.target = words.items[0];
    free((void *)words.items);
    return options;
}

// A core whose name is a number can be given as ./NUMBER.
static Target open_target(const char *name) {
    if (ends_with(name, ".heapsnapshot"))
        fail("%s is a snapshot; open it in Chrome's DevTools, or compare a process with it by --since", name);
    if (!*name || name[strspn(name, "0123456789")]) return target_of_core(name);
    long id = strtol(name, NULL, 10);
    if (id > INT_MAX) fail("there is no process %s", name);
    return target_of_process((pid_t)id);
}

// A smaller heap takes about two seconds or less.
static void show_progress(const char *stage, size_t nodes) {
    enum { FEWEST_NODES = 3000000 };
    if (nodes >= FEWEST_NODES) fprintf(stderr, "holdfast heap: %zu allocations: %s\n", nodes, stage);
}

static json_t *begin_report(const Census *census) {
    const TargetHeap *heap = census->heap;
    const Target *target = heap->target;
    json_t *stopped = target->stopped_seconds > 0 ? json_real(target->stopped_seconds) : json_null();
    return json_pack("{ss so si so sI sI sI sb}", "tool", "heap", "program", json_text(target->program), "process",
                     target->id, "stopped", stopped, "objects", (json_int_t)census->total.count, "bytes",
                     (json_int_t)census->total.bytes, "damaged", (json_int_t)heap->damaged, "malloc",
                     heap->knows_malloc);
}

int command_heap(int argc, char **argv) {
    (void)argc;
    Options options = parse_options(argv + 1);
    // No mistake in the options is to cost the program a stop.
    if (options.graph) drawing_check_path(options.graph);
    if (options.save) snapshot_prepare(options.save);
    Baseline baseline = {0};
    if (options.since) baseline = baseline_read(snapshot_summary(options.since), options.since);

    Target target = open_target(options.target);
    TargetHeap heap = heap_of_target(&target, show_progress);
    Census census = census_take(&heap, show_progress);
    json_t *report = begin_report(&census);
    if (options.why) add_reasons(report, &census, options.why);
    if (options.since) add_growth(report, &census, &baseline);
    if (!options.why && !options.since) add_overview(report, &census);

    if (options.save) {
        show_progress("writing the snapshot", heap.graph.count);
        snapshot_save(&census, options.save);
    }
    if (options.graph) draw_heap(report, options.graph);
    if (options.json) {
        json_dumpf(report, stdout, JSON_COMPACT | JSON_REAL_PRECISION(3));
        puts("");
    } else {
        print_report(report);
    }
    return EXIT_SUCCESS;
}

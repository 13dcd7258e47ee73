// The inspector is preloaded by `holdfast trace`, `leaks`, `check` and `test`. This file connects the chosen
// tool to the runtime. Each folder includes only those before it in: base, stack, report, {trace, leaks, check}.
#include "inspector/base/exclusive.h"
#include "inspector/base/memory.h"
#include "inspector/base/settings.h"
#include "inspector/check/stack_blocks.h"
#include "inspector/report/findings.h"
#include "inspector/tool.h"

#include <string.h>

static const Tool *tool;

// This one leaves the runtime unobserved.
static const Tool watch_tool = {.name = "watch"};

static void finish(const Ending *ending) {
    if (!runtime) return;
    if (settings.format == FORMAT_FINDINGS) journal_ending(ending);
    if (tool->finish) tool->finish(ending);
}

// The runtime's constructor may run before this one or after it.
__attribute__((constructor)) static void start(void) {
    static const Tool *const tools[] = {&trace_tool, &leaks_tool, &check_tool, &watch_tool};
    static bool started;
    if (started) return;
    started = true;
    exclusive_enter();
    // A process without the runtime, such as a shell, is left alone.
    if (class_getName && settings_read())
        for (size_t i = 0; i < COUNT_OF(tools); i++)
            if (strcmp(tools[i]->name, settings.tool) == 0) tool = tools[i];
    exclusive_leave();
    if (tool != &leaks_tool) stop_noting_allocations();
    if (!tool) return;
    exclusive_start();
    ending_watch(finish);
    // What the program prints should appear between the events that surround it, in a pipe as on a terminal.
    if (tool == &trace_tool) setvbuf(stdout, NULL, _IOLBF, 0);
}

static void on_event(HfEvent event, id object, const void *address, size_t number) {
    if (!exclusive_depth) tool->event(event, object, address, number);
}

const HfObserver *holdfast_inspector_attach(const HfServices *services) {
    static HfObserver observer;
    start();
    if (!tool) return NULL;
    runtime = services;
    if (tool == &watch_tool) return NULL;
    if (tool == &check_tool) stack_blocks_start();
    observer = (HfObserver){on_event, tool->keep};
    exclusive_enter();
    journal(json_pack("{si}", "attached", this_process.id));
    exclusive_leave();
    return &observer;
}

#include "inspector/report/findings.h"

#include "inspector/base/exclusive.h"
#include "inspector/base/settings.h"
#include "inspector/protocol.h"

void journal_finding(const char *kind, const char *summary, json_t *stack, unsigned period) {
    journal(json_pack("{ss si so sO? si so}", "finding", kind, "process", this_process.id, "summary",
                      json_text(summary), "stack", stack, "period", (int)period, "text", take_output()));
}

void journal_ending(const Ending *ending) {
    const Frame *site = stack_site(ending->stack);
    if (!ending->signal && (!site || site->origin != ORIGIN_PROGRAM)) return;
    json_t *stack = stack_json(ending->stack);
    say_stack(format("thread %u was in", thread_number()), stack);
    journal_finding("ending", NULL, stack, 0);
}

HF_EXPORT InspectorLocate holdfast_inspector_locate;

bool holdfast_inspector_locate(uintptr_t address, const char **file, long *line) {
    if (!settings.tool) return false;
    exclusive_enter();
    const Frame *frame = image_origin(address) == ORIGIN_PROGRAM ? frame_at(address) : NULL;
    exclusive_leave();
    if (!frame || !frame->file) return false;
    *file = frame->file;
    *line = frame->line;
    return true;
}

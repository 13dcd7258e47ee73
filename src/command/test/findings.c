#include "findings.h"

#include "common/json.h"

#include <string.h>
#include <sys/wait.h>

static bool is_kind(const json_t *finding, const char *kind) { return strcmp(text_of(finding, "finding"), kind) == 0; }

static const json_t *first_of(const Death *death, const char *kind) {
    for (size_t i = 0; i < json_array_size(death->findings); i++)
        if (is_kind(json_array_get(death->findings, i), kind)) return json_array_get(death->findings, i);
    return NULL;
}

// The stack's innermost line of source, or its outermost. Null if it has none.
static const json_t *line_in(const json_t *stack, bool is_innermost) {
    const json_t *found = NULL;
    for (size_t i = 0; i < json_array_size(stack) && !(found && is_innermost); i++)
        if (text_of(json_array_get(stack, i), "file")) found = json_array_get(stack, i);
    return found;
}

static Note failure_at(const json_t *frame, NoteKind kind, const char *text, const json_t *finding) {
    const char *file = frame ? text_of(frame, "file") : "<unknown>";
    return (Note){kind, file, (long)number_of(frame, "line"), text, .detail = text_of(finding, "text")};
}

static const char *describe_end(const Death *death) {
    int status = death->wait_status;
    if (death->missed_limit > 0)
        return format("Test timed out: it exceeded the time limit of %g second%s (--timeout sets it)",
                      death->missed_limit, death->missed_limit == 1 ? "" : "s");
    if (WIFEXITED(status)) return format("Test exited with status %d", WEXITSTATUS(status));
    const char *name = sigabbrev_np(WTERMSIG(status));
    return format("Test crashed with signal SIG%s (%s)", name ? name : "RT", strsignal(WTERMSIG(status)));
}

bool explain_death(const Death *death, Note *failure) {
    const json_t *problem = first_of(death, "problem");
    if (!problem && death->was_dismissed && death->wait_status == 0 && death->missed_limit == 0) return false;
    const json_t *finding = problem ? problem : first_of(death, "ending");
    const char *text = problem ? text_of(problem, "summary") : describe_end(death);
    *failure = failure_at(line_in(json_object_get(finding, "stack"), true), NOTE_UNEXPECTED_FAILURE, text, finding);
    return true;
}

void blame_cycles(const Death *death, Record *const *periods, size_t period_count) {
    for (size_t i = 0; i < json_array_size(death->findings); i++) {
        const json_t *finding = json_array_get(death->findings, i);
        size_t period = (size_t)number_of(finding, "period");
        if (!is_kind(finding, "cycle") || period >= period_count) continue;
        // The outermost line is in the test itself.
        const json_t *frame = line_in(json_object_get(finding, "stack"), false);
        record_add_note(periods[period], failure_at(frame, NOTE_FAILURE, text_of(finding, "summary"), finding));
    }
}

const char *search_failure(const Death *death) {
    const json_t *search = first_of(death, "search");
    return search ? text_of(search, "summary") : "the process ended without a report";
}

#include "inspect.h"

#include "drawing.h"
#include "process.h"
#include "session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { MOST_KEEP = 1 << 20 };

// Whether some entry of the journal has this member, with a value that is neither null nor zero.
static bool journal_has(const Session *session, const char *key, const json_t *wanted) {
    for (size_t i = 0; i < json_array_size(session->journal); i++) {
        const json_t *value = json_object_get(json_array_get(session->journal, i), key);
        bool is_set = json_is_integer(value) ? json_integer_value(value) != 0 : value && !json_is_null(value);
        if (wanted ? json_equal(value, wanted) : is_set) return true;
    }
    return false;
}

// A run that was cut short must not pass for a clean one. A crash keeps its own status, which says more than ours.
_Noreturn static void exit_with_verdict(const Session *session, const char *finding) {
    int status = session->wait_status;
    if (!journal_has(session, "tool", NULL)) {
        fprintf(stderr, "holdfast %s: the program ended without a report (%s)\n", session->program.subcommand,
                WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it called exec or quick_exit, or bypassed libc");
        if (status == 0) exit(EXIT_TROUBLE);
    }
    if (WIFEXITED(status) && journal_has(session, finding, NULL)) exit(EXIT_FAILURE);
    if (status == 0 && journal_has(session, "failure", NULL)) exit(EXIT_TROUBLE);
    exit_like(status);
}

static void write_output(const Session *session, const char *text) {
    if (dprintf(session->output, "%s", text) < 0) fail("%s: %s", session->output_path, strerror(errno));
}

int command_trace(int argc, char **argv) {
    Session session = session_parse(argc, argv);
    for (const char *name; (name = words_take_value(&session.program.words, "--class"));)
        if (json_array_append_new(session.classes, json_string(name)) != 0) fail("'%s' is not a class's name", name);
    const char *chrome = words_take_value(&session.program.words, "--chrome");
    if (chrome) {
        if (session.output_path || strcmp(session.format, "text") != 0)
            fail("--chrome names both the format and the file, so it cannot be used with --json or --output");
        session.format = "chrome";
        session.output_path = chrome;
    }
    session_prepare(&session);
    // The inspector puts a comma before each event.
    if (chrome) write_output(&session, "{\"traceEvents\":[\n{\"name\":\"trace\",\"ph\":\"M\",\"pid\":0,\"args\":{}}");
    session_run(&session);
    if (chrome) write_output(&session, "\n]}\n");

    for (size_t i = 0; i < json_array_size(session.classes); i++) {
        const json_t *name = json_array_get(session.classes, i);
        if (!journal_has(&session, "matched", name))
            fprintf(stderr, "holdfast trace: the program made no instance of %s\n", json_string_value(name));
    }
    exit_like(session.wait_status);
}

int command_leaks(int argc, char **argv) {
    Session session = session_parse(argc, argv);
    const char *graph = words_take_value(&session.program.words, "--graph");
    if (graph) drawing_check_path(graph);
    session_prepare(&session);
    session_run(&session);
    if (graph) draw_cycles(session.journal, graph);
    exit_with_verdict(&session, "objects");
}

int command_check(int argc, char **argv) {
    Session session = session_parse(argc, argv);
    const char *keep = words_take_value(&session.program.words, "--keep");
    char *end = NULL;
    long megabytes = keep ? strtol(keep, &end, 10) : DEFAULT_KEEP;
    if (megabytes < 1 || megabytes > MOST_KEEP || (end && *end))
        fail("--keep takes a number of megabytes from 1 to %d, not '%s'", MOST_KEEP, keep);
    session.keep = (size_t)megabytes * MEGABYTE;
    session_prepare(&session);
    session_run(&session);
    exit_with_verdict(&session, "problem");
}

#include "session.h"

#include "common/json.h"
#include "inspector/protocol.h"
#include "job.h"
#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Out of the way of the descriptors that the program expects to get.
enum { FIRST_PRIVATE_DESCRIPTOR = 200 };

Session session_parse(int argc, char **argv) {
    Session session = {.program = program_parse(argc, argv), .classes = json_array()};
    session.format = words_take_flag(&session.program.words, "--json") ? "json" : "text";
    session.output_path = words_take_value(&session.program.words, "--output");
    return session;
}

static int open_or_fail(const char *path, int flags) {
    int file = open(path, flags | O_CLOEXEC, 0666);
    if (file < 0) fail("%s: %s", path, strerror(errno));
    return file;
}

void spare_sources(const char *output_path) {
    Job job = job_from_arguments(&(Words){&output_path, 1});
    if (job.source_count || job.header)
        fail("the report would overwrite %s, which is named like a source file", output_path);
}

void session_prepare(Session *session) {
    if (session->output_path) spare_sources(session->output_path);
    program_build(&session->program, (const char *const[]){"-g", NULL});
    bool takes_stdout = !session->output_path && strcmp(session->format, "json") == 0;
    int file = session->output_path ? open_or_fail(session->output_path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND)
               : takes_stdout       ? STDOUT_FILENO
                                    : STDERR_FILENO;
    // A descriptor of its own also lets the report through if the program redirects or closes its streams.
    session->output = fcntl(file, F_DUPFD, FIRST_PRIVATE_DESCRIPTOR);
    if (session->output < 0) fail("cannot open the report's output: %s", strerror(errno));
    if (takes_stdout) dup2(STDERR_FILENO, STDOUT_FILENO);
}

// The loader splits its lists at spaces and colons, and has no way to quote them.
static const char *for_loader(const char *path) {
    int file = open_or_fail(path, O_RDONLY);
    return strpbrk(path, " :;") ? format("/proc/%d/fd/%d", getpid(), file) : path;
}

static const char *prepend(const char *variable, const char *path) {
    const char *rest = getenv(variable);
    return format("%s=%s%s%s", variable, for_loader(path), rest && *rest ? ":" : "", rest ? rest : "");
}

Words inspector_environment(const char *tool, const char *journal, json_t *changes) {
    close(open_or_fail(journal, O_WRONLY | O_CREAT));
    json_t *settings =
        json_pack("{ss sb si ss si s[] sI}", "tool", tool, "colour", false, "output", STDERR_FILENO, "journal", journal,
                  "command", getpid(), "classes", "keep", (json_int_t)DEFAULT_KEEP * MEGABYTE);
    if (!settings) fail("the path of the temporary folder, %s, is not UTF-8", temporary_path(""));
    json_object_update_new(settings, changes);
    static const char *preload, *search_path;
    if (!preload) {
        preload = prepend("LD_PRELOAD", library_path("libholdfast-inspector.so"));
        // The inspector needs the runtime that it was built with, whichever the program was linked against.
        search_path = prepend("LD_LIBRARY_PATH", library_path(""));
    }
    Words environment = {0};
    WORDS_ADD(&environment, format(SETTINGS_VARIABLE "=%s", json_dumps(settings, JSON_COMPACT)), preload, search_path);
    json_decref(settings);
    return environment;
}

json_t *read_journal(const char *path) {
    json_t *entries = json_array();
    FILE *file = fopen(path, "re");
    if (!file) fail("%s: %s", path, strerror(errno));
    for (json_t *entry; (entry = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));)
        json_array_append_new(entries, entry);
    fclose(file);
    return entries;
}

void session_run(Session *session) {
    const char *journal = temporary_path(".journal");
    bool colour = !session->output_path && wants_colour(stderr);
    json_t *settings = json_pack("{ss sb si sO sI}", "format", session->format, "colour", colour, "output",
                                 session->output, "classes", session->classes, "keep", (json_int_t)session->keep);
    json_object_set_new(settings, "inodes",
                        json_pack("[II]", (json_int_t)inode_of(session->output), (json_int_t)inode_of(STDERR_FILENO)));
    char *file = session->output_path ? realpath(session->output_path, NULL) : NULL;
    if (file) json_object_set_new(settings, "file", json_string(file));
    free(file);
    Words environment = inspector_environment(session->program.subcommand, journal, settings);
    session->wait_status = program_run(&session->program, environment.items);
    free((void *)environment.items);
    session->journal = read_journal(journal);
    if (json_array_size(session->journal) == 0)
        fail("%s did not load Holdfast's runtime as it started, so nothing was observed.\n"
             "Build it with holdfast cc, and without -static.",
             session->program.path);
    for (size_t i = 0; i < json_array_size(session->journal); i++) {
        int error = (int)number_of(json_array_get(session->journal, i), "unwritten");
        if (error)
            fail("cannot write the report to %s: %s", session->output_path ? session->output_path : "its stream",
                 strerror(error));
    }
}

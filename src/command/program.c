#include "program.h"

#include "job.h"
#include "paths.h"
#include "precompiled.h"
#include "process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Program program_parse(int argc, char **argv) {
    Program program = {.subcommand = argv[0]};
    int i = 1;
    for (; i < argc && strcmp(argv[i], "--") != 0; i++) words_add(&program.words, argv[i]);
    for (i++; i < argc; i++) words_add(&program.arguments, argv[i]);
    program.options = build_options_take(&program.words);
    return program;
}

#define ARGUMENTS_ADVICE " (the program's own arguments go after --)"

static void check_inputs(const Program *program, const Job *job) {
    for (size_t i = 0; i < job->inputs.count; i++) {
        const char *path = job->inputs.items[i];
        struct stat status;
        if (strcmp(path, "-") == 0) continue;
        if (stat(path, &status) != 0)
            fail("%s: %s%s", path, strerror(errno), i > 0 && path == job->stray ? ARGUMENTS_ADVICE : "");
        if (S_ISDIR(status.st_mode)) fail("%s: %s", path, strerror(EISDIR));
    }
    if (job->stray == job->inputs.items[0]) fail("%s is neither a source file nor an executable", job->stray);
    if (job->stray) fail("%s is neither a source file nor a library" ARGUMENTS_ADVICE, job->stray);
    if (job->header) fail("%s is a header; name only the files to compile, which import their headers", job->header);
    if (job->product != PRODUCT_EXECUTABLE || job->has_output)
        fail("%s builds a temporary executable; for any other output, use holdfast cc", program->subcommand);
}

static bool is_executable(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static void take_executable(Program *program, const char *path) {
    for (size_t i = 0; i < program->words.count; i++)
        if (program->words.items[i] != path)
            fail("%s is already built, so '%s' has no use" ARGUMENTS_ADVICE, path, program->words.items[i]);
    program->path = strchr(path, '/') ? path : format("./%s", path);
}

// The executable is named after the first file, since that name shows in logs and process lists.
static const char *executable_path(const char *source) {
    const char *name = basename(source);
    int length = (int)strcspn(name, ".");
    return temporary_path(length > 0 ? format("%.*s", length, name) : "program");
}

void program_build(Program *program, const char *const *flags) {
    Job job = job_from_arguments(&program->words);
    if (job.inputs.count == 0) fail("%s needs a file; see holdfast --help", program->subcommand);
    const char *first = job.inputs.items[0];
    if (first == job.stray && is_executable(first)) {
        take_executable(program, first);
        return;
    }
    check_inputs(program, &job);
    program->path = executable_path(first);
    Words arguments = {0};
    WORDS_ADD(&arguments, "-o", program->path);
    words_add_all(&arguments, flags);
    words_add_all(&arguments, program->words.items);
    // clang's own temporary files go into our folder, so that an interrupted build leaves none behind.
    const char *const environment[] = {format("TMPDIR=%s", temporary_path("")), NULL};
    compile_with_cached_headers(&program->options, &arguments, environment);
    free((void *)arguments.items);
}

int program_run(const Program *program, const char *const *environment) {
    Words command = {0};
    words_add(&command, program->path);
    words_add_all(&command, program->arguments.items);
    int status = process_run(&(Process){.arguments = command.items, .environment = environment});
    if (status < 0) fail("cannot run %s: %s", program->path, strerror(errno));
    free((void *)command.items);
    return status;
}

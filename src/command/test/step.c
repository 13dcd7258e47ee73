#include "step.h"

#include "build_folder.h"
#include "files.h"
#include "headers.h"

#include <errno.h>
#include <fcntl.h>
#include <search.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_BYTES = 256 << 20 };

typedef struct {
    const char *path;
    struct stat status; // zero unless it is a regular file
} File;

typedef struct {
    FILE *facts;             // while they are being gathered
    const char *fingerprint; // afterwards
    struct timespec latest_change;
} Inputs;

static int compare_files(const void *left, const void *right) {
    return strcmp(((const File *)left)->path, ((const File *)right)->path);
}

// Every source reads much the same headers, so each is looked at once.
static const struct stat *status_of(const char *path) {
    static void *known;
    File **slot = (File **)tfind(&(File){.path = path}, &known, compare_files);
    if (slot) return &(*slot)->status;
    File *file = allocated(malloc(sizeof *file));
    file->path = allocated(strdup(path));
    if (stat(path, &file->status) != 0 || !S_ISREG(file->status.st_mode)) file->status = (struct stat){0};
    allocated(tsearch(file, &known, compare_files));
    return &file->status;
}

static bool is_later(struct timespec left, struct timespec right) {
    return left.tv_sec != right.tv_sec ? left.tv_sec > right.tv_sec : left.tv_nsec > right.tv_nsec;
}

// Unlike the time of modification, that of the last change cannot be set back. Returns whether there is such a file.
static bool add_file(Inputs *inputs, const char *path) {
    const struct stat *status = status_of(path);
    fprintf(inputs->facts, "%ld.%ld %ld\n", status->st_ctim.tv_sec, status->st_ctim.tv_nsec, status->st_size);
    if (is_later(status->st_ctim, inputs->latest_change)) inputs->latest_change = status->st_ctim;
    return status->st_mode != 0;
}

static void add_program(Inputs *inputs, const char *name) {
    const char *folders = getenv("PATH");
    for (bool found = false; folders && *folders && !found; folders += *folders == ':') {
        size_t length = strcspn(folders, ":");
        char *path = format("%.*s/%s", (int)length, folders, name);
        found = add_file(inputs, path);
        free(path);
        folders += length;
    }
}

// The value of the option at `word`, which is joined to it or follows it. Null for any other word.
static const char *value_of(const char *const *word, const char *option) {
    if (!*word || !starts_with(*word, option)) return NULL;
    const char *joined = *word + strlen(option);
    return *joined ? joined : word[1];
}

// A shared library takes effect without a new link, but an archive does not.
static void add_archives(Inputs *inputs, const Words *command, const char *name) {
    for (size_t i = 0; i < command->count; i++) {
        const char *folder = value_of(&command->items[i], "-L");
        if (folder)
            add_file(inputs, *name == ':' ? format("%s/%s", folder, name + 1) : format("%s/lib%s.a", folder, name));
    }
}

static void add_command(Inputs *inputs, const Step *step) {
    Words command = compile_command(step->options, &step->arguments);
    for (size_t i = 0; i < command.count && command.items[i][0] != '-'; i++) add_program(inputs, command.items[i]);
    for (size_t i = 0; command.items[i]; i++) {
        const char *word = command.items[i], *equals = strchr(word, '=');
        if (strcmp(word, "-fcolor-diagnostics") == 0) continue;
        fprintf(inputs->facts, "%s\n", word);
        if (*word == '-' && equals) add_file(inputs, equals + 1);
        if (*word != '-') add_file(inputs, word + (*word == '@'));
        const char *library = step->source ? NULL : value_of(&command.items[i], "-l");
        if (library) add_archives(inputs, &command, library);
    }
    free((void *)command.items);
}

// Splits off the next path of a rule for make, in place. Null at the end.
static const char *next_prerequisite(char **cursor) {
    char *from = *cursor;
    while (*from == ' ' || *from == '\n' || starts_with(from, "\\\n")) from++;
    char *path = from, *to = from;
    for (; *from && *from != ' ' && *from != '\n'; from++) {
        bool is_escape = starts_with(from, "\\ ") || starts_with(from, "\\#") || starts_with(from, "$$");
        if (is_escape) from++;
        *to++ = *from;
    }
    *cursor = *from ? from + 1 : from;
    *to = '\0';
    return *path ? path : NULL;
}

static const char *beside(const Step *step, const char *suffix) { return format("%s.%s", step->product, suffix); }

static void add_headers(Inputs *inputs, const Step *step) {
    size_t size;
    char *rule = read_file(beside(step, "d"), MOST_BYTES, &size), *cursor = rule;
    for (const char *path; rule && (path = next_prerequisite(&cursor));) {
        add_file(inputs, path);
        // A header that has been added to the project may now be found instead.
        const char *rival = header_named(basename(path));
        if (rival) fprintf(inputs->facts, "%s\n", rival);
    }
    free(rule);
}

static Inputs inputs_of(const Step *step) {
    char *text;
    size_t size;
    Inputs inputs = {.facts = allocated(open_memstream(&text, &size))};
    add_command(&inputs, step);
    if (step->source) add_headers(&inputs, step);
    fclose(inputs.facts);
    inputs.fingerprint = digest(text);
    free(text);
    return inputs;
}

bool step_is_needed(const Step *step) {
    return access(step->product, F_OK) != 0 || !file_has_text(beside(step, "stamp"), inputs_of(step).fingerprint);
}

void step_start(Step *step) {
    // Until the step has succeeded, its stamp says only when it started.
    write_file(beside(step, "stamp"), "", 0);
    int log = open(beside(step, "log"), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (log < 0) fail("%s: %s", beside(step, "log"), strerror(errno));
    fflush(NULL);
    step->process = fork();
    if (step->process < 0) fail("cannot start a process: %s", strerror(errno));
    if (step->process > 0) {
        close(log);
        return;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (wants_colour(stderr)) words_add(&step->arguments, "-fcolor-diagnostics");
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    WORDS_ADD(&step->arguments, "-o", step->product);
    if (step->source) WORDS_ADD(&step->arguments, "-MD", "-MT", "object", "-MF", beside(step, "d"));
    compile(step->options, &step->arguments, NULL);
    exit(EXIT_SUCCESS);
}

bool step_finish(const Step *step, int wait_status) {
    size_t size;
    char *messages = read_file(beside(step, "log"), MOST_BYTES, &size);
    if (messages) fwrite(messages, 1, size, stderr);
    free(messages);
    unlink(beside(step, "log"));
    if (wait_status != 0) return false;

    // A file that was saved while the compiler ran may not be the one that it read.
    Inputs inputs = inputs_of(step);
    struct stat start;
    const char *stamp = beside(step, "stamp");
    if (stat(stamp, &start) == 0 && !is_later(inputs.latest_change, start.st_ctim))
        write_if_changed(stamp, inputs.fingerprint);
    return true;
}

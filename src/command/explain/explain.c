// Compiles each file to several stages, and then has clang load the analysis, which reads those and writes the report.
// Only the LLVM that wrote some IR is sure to read it, and inside clang the analysis finds that LLVM already loaded.
#include "explain.h"

#include "clang.h"
#include "compiler.h"
#include "job.h"
#include "paths.h"
#include "process.h"
#include "request.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *name;
    const char *flags[8];
    bool runs_plugin;
} Stage;

// The last passes over the IR still merge ARC calls, and -emit-llvm stops short of them. Stopping the back end after
// those passes gives machine IR, which starts with the module as it then stands.
static const Stage final_code = {"final", .flags = {"-fno-lto", "-S", "-mllvm", "-stop-after=stack-protector"}};
static const Stage unoptimised_code = {
    "unoptimised", .flags = {"-fno-lto", "-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-w"}};
// The plug-in hides the names of selectors and literals and dissolves ARC's calls, so only its remarks are read.
static const Stage remarks = {"remarks", {"-fno-lto", "-c", "-emit-llvm", "-w"}, .runs_plugin = true};

static void check_job(const Job *job) {
    if (job->inputs.count == 0) fail("explain needs a source file; see holdfast explain --help");
    if (job->has_output) fail("explain writes to standard output, so -o has no use");
    if (job->stops_early) fail("explain chooses how far clang goes, so options such as -c and -E have no use");
}

// The arguments that compile just one of the job's inputs.
static Words arguments_for(const char *path, const Words *arguments, const Job *job) {
    Words own = {0};
    size_t input = 0;
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        bool is_input = input < job->inputs.count && word == job->inputs.items[input];
        if (is_input) input++;
        if (!is_input || word == path) words_add(&own, word);
    }
    struct stat status;
    if (stat(path, &status) != 0) fail("%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode) || job_from_arguments(&own).source_count == 0)
        fail("%s is not a source file, such as main.m", path);
    if (status.st_size > MAX_SOURCE_MB * MB)
        fail("%s is larger than the %d MB that explain accepts", path, MAX_SOURCE_MB);
    return own;
}

// Returns the path of the result.
static const char *compile_to(const Stage *stage, BuildOptions options, const Words *given, size_t number) {
    const char *path = temporary_path(format("%s-%zu", stage->name, number));
    options.omits_plugin = !stage->runs_plugin;
    Words arguments = {0};
    // The releases on the way of an exception would double the listing, so they are left out unless asked for. The
    // optimiser must see them, or it might decide otherwise than in a real build.
    if (!stage->runs_plugin) words_add(&arguments, "-fno-objc-arc-exceptions");
    words_add_all(&arguments, given->items);
    // DWARF 5 gives each file a checksum. Link flags are harmless, so that one list of flags serves every command.
    WORDS_ADD(&arguments, "-g", "-gdwarf-5", "-gcolumn-info", "-fno-discard-value-names", "-Qunused-arguments", "-o",
              path);
    words_add_all(&arguments, stage->flags);
    compile(&options, &arguments, (const char *[]){"HOLDFAST_REMARKS=1", NULL});
    free((void *)arguments.items);
    return path;
}

// Under -flto the optimiser works on all the files at once, as they are linked. Returns the path of the result.
static const char *merge(BuildOptions options, const Words *arguments) {
    const char *path = temporary_path("merged");
    Stage link = {"unlinked", {"-w", "-Xlinker", format("--merge-only=%s", path)}, .runs_plugin = true};
    compile_to(&link, options, arguments, 0);
    return path;
}

static void ask(Words *request, const char *variable, const char *value) {
    words_add(request, format("%s=%s", variable, value ? value : ""));
}

static _Noreturn void analyse(const Words *request) {
    Words command = clang_command();
    WORDS_ADD(&command, format("-fplugin=%s", library_path("libholdfast-explain.so")), "-fintegrated-cc1",
              "-Qunused-arguments", "-fsyntax-only", "-xc", "/dev/null");
    int status = process_run(&(Process){.arguments = command.items, .environment = request->items});
    if (status < 0) fail("cannot run the compiler '%s': %s", command.items[0], strerror(errno));
    exit_like(status);
}

int command_explain(int argc, char **argv) {
    (void)argc;
    Words given = {0}, request = {0};
    words_add_all(&given, (const char *const *)argv + 1);
    BuildOptions options = build_options_take(&given);
    ask(&request, REQUEST_ABI, options.abi == ABI_APPLE ? "apple" : "gnustep");
    ask(&request, REQUEST_SENDS, words_take_flag(&given, "--sends") ? "yes" : NULL);
    ask(&request, REQUEST_JSON, words_take_flag(&given, "--json") ? "yes" : NULL);
    Words arguments = expand_response_files(&given);
    Job job = job_from_arguments(&arguments);
    check_job(&job);
    ask(&request, REQUEST_OPTIMISATION, job.optimisation);
    ask(&request, REQUEST_FILE_COUNT, format("%zu", job.inputs.count));

    bool has_remarks = job.optimisation && !options.omits_plugin;
    for (size_t i = 0; i < job.inputs.count; i++) {
        Words own = arguments_for(job.inputs.items[i], &arguments, &job);
        ask(&request, format(REQUEST_SOURCE, i), job.inputs.items[i]);
        ask(&request, format(REQUEST_FINAL_CODE, i), compile_to(&final_code, options, &own, i));
        if (job.optimisation)
            ask(&request, format(REQUEST_UNOPTIMISED_CODE, i), compile_to(&unoptimised_code, options, &own, i));
        if (has_remarks && !job.uses_lto)
            ask(&request, format(REQUEST_REMARKS, i), compile_to(&remarks, options, &own, i));
        free((void *)own.items);
    }
    if (has_remarks && job.uses_lto) ask(&request, REQUEST_MERGED_REMARKS, merge(options, &arguments));
    analyse(&request);
}

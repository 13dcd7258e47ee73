// Compiles the file to several stages, and then has clang load the analysis, which reads those and writes the report.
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
static const Stage final_code = {"final", .flags = {"-S", "-mllvm", "-stop-after=stack-protector"}};
static const Stage unoptimised_code = {"unoptimised",
                                       .flags = {"-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-w"}};
// The plug-in hides the names of selectors and literals and dissolves ARC's calls, so only its remarks are read.
static const Stage remarks = {"remarks", {"-c", "-emit-llvm", "-w"}, .runs_plugin = true};

static const char *check_source(const Job *job) {
    if (job->inputs.count != 1) fail("explain takes one source file; see holdfast explain --help");
    if (job->has_output) fail("explain writes to standard output, so -o has no use");
    if (job->stops_early) fail("explain chooses how far clang goes, so options such as -c and -E have no use");
    const char *path = job->inputs.items[0];
    struct stat status;
    if (stat(path, &status) != 0) fail("%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode) || job->source_count == 0) fail("%s is not a source file, such as main.m", path);
    if (status.st_size > MAX_SOURCE_MB * MB)
        fail("%s is larger than the %d MB that explain accepts", path, MAX_SOURCE_MB);
    return path;
}

// Returns the path of the result.
static const char *compile_to(const Stage *stage, BuildOptions options, const Words *given) {
    const char *path = temporary_path(stage->name);
    options.omits_plugin = !stage->runs_plugin;
    Words arguments = {0};
    // The releases on the way of an exception would double the listing, so they are left out unless asked for. The
    // optimiser must see them, or it might decide otherwise than in a real build.
    if (!stage->runs_plugin) words_add(&arguments, "-fno-objc-arc-exceptions");
    words_add_all(&arguments, given->items);
    // DWARF 5 gives each file a checksum. Link flags are harmless, so that one list of flags serves every command.
    WORDS_ADD(&arguments, "-g", "-gdwarf-5", "-gcolumn-info", "-fno-discard-value-names", "-fno-lto",
              "-Qunused-arguments", "-o", path);
    words_add_all(&arguments, stage->flags);
    compile(&options, &arguments, (const char *[]){"HOLDFAST_REMARKS=1", NULL});
    free((void *)arguments.items);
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
    Words arguments = {0}, request = {0};
    words_add_all(&arguments, (const char *const *)argv + 1);
    BuildOptions options = build_options_take(&arguments);
    ask(&request, REQUEST_ABI, options.abi == ABI_APPLE ? "apple" : "gnustep");
    ask(&request, REQUEST_SENDS, words_take_flag(&arguments, "--sends") ? "yes" : NULL);
    ask(&request, REQUEST_JSON, words_take_flag(&arguments, "--json") ? "yes" : NULL);
    Job job = job_from_arguments(&arguments);
    ask(&request, REQUEST_SOURCE, check_source(&job));
    ask(&request, REQUEST_OPTIMISATION, job.optimisation);

    bool is_optimised = job.optimisation, has_remarks = is_optimised && !options.omits_plugin;
    ask(&request, REQUEST_FINAL_CODE, compile_to(&final_code, options, &arguments));
    ask(&request, REQUEST_UNOPTIMISED_CODE, is_optimised ? compile_to(&unoptimised_code, options, &arguments) : NULL);
    ask(&request, REQUEST_REMARKS, has_remarks ? compile_to(&remarks, options, &arguments) : NULL);
    analyse(&request);
}

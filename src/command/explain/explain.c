#include "explain.h"

#include "compiler.h"
#include "fates.h"
#include "job.h"
#include "paths.h"
#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_SOURCE_MB = 16, MAX_IR_MB = 1024, MB = 1 << 20 };

// The last passes over the IR still merge ARC calls, and -emit-llvm stops short of them. Stopping the back end after
// those passes gives machine IR, which starts with the module as it then stands.
static const char *const final_code[] = {"-mllvm", "-stop-after=stack-protector", NULL};
static const char *const unoptimised_code[] = {"-emit-llvm", "-Xclang", "-disable-llvm-passes", "-w", NULL};

typedef struct {
    BuildOptions options;
    Words arguments;
    Source source;
    bool with_sends;
} Request;

static Source read_source(const Job *job) {
    if (job->inputs.count != 1) fail("explain takes one source file; see holdfast explain --help");
    if (job->has_output) fail("explain writes to standard output, so -o has no use");
    if (job->stops_early) fail("explain chooses how far clang goes, so options such as -c and -E have no use");
    const char *path = job->inputs.items[0];
    struct stat status;
    if (stat(path, &status) != 0) fail("%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode) || job->source_count == 0) fail("%s is not a source file, such as main.m", path);
    size_t size;
    const char *text = read_file(path, MAX_SOURCE_MB * MB, &size);
    if (!text && errno == EFBIG) fail("%s is larger than the %d MB that explain accepts", path, MAX_SOURCE_MB);
    if (!text) fail("%s: %s", path, strerror(errno));
    Source source = source_from_text(path, text, size);
    unsigned directive = source_find_line_directive(&source);
    if (directive)
        fail("%s:%u: #line hides which lines the calls belong to; remove it to use explain", path, directive);
    return source;
}

static Call *compile_and_find(const Request *request, const char *const *stage) {
    const char *path = temporary_path("code");
    Words arguments = {0};
    // The releases on the way of an exception would double the listing, so they are left out unless asked for.
    words_add(&arguments, "-fno-objc-arc-exceptions");
    words_add_all(&arguments, request->arguments.items);
    // DWARF 5 gives each file a checksum. Link flags are harmless, so that one list of flags serves every command.
    WORDS_ADD(&arguments, "-S", "-g", "-gdwarf-5", "-gcolumn-info", "-fno-discard-value-names", "-fno-lto",
              "-Qunused-arguments", "-o", path);
    words_add_all(&arguments, stage);
    compile(&request->options, &arguments, NULL);
    free((void *)arguments.items);

    size_t size;
    char *text = read_file(path, (size_t)MAX_IR_MB * MB, &size);
    if (!text && errno != EFBIG) fail("cannot read what clang made of %s: %s", request->source.path, strerror(errno));
    if (!text) fail("%s compiles to more than the %d MB that explain accepts", request->source.path, MAX_IR_MB);
    IrModule module = ir_read(text, size);
    free(text);
    if (!module.main_file) fail("clang wrote no debug information for %s, which explain needs", request->source.path);
    Calls calls = calls_find(&module, &request->source, request->with_sends);
    if (!calls.is_complete)
        fail("%s compiles to more than the %d instructions that explain accepts", request->source.path,
             CALLS_MAX_INSTRUCTIONS);
    return calls.first;
}

int command_explain(int argc, char **argv) {
    (void)argc;
    Request request = {0};
    words_add_all(&request.arguments, (const char *const *)argv + 1);
    request.options = build_options_take(&request.arguments);
    // The plug-in adds and removes none of ARC's calls, and would hide the names of selectors and literals.
    request.options.omits_plugin = true;
    request.with_sends = words_take_flag(&request.arguments, "--sends");
    bool json = words_take_flag(&request.arguments, "--json");
    Job job = job_from_arguments(&request.arguments);
    request.source = read_source(&job);

    Call *calls = compile_and_find(&request, final_code);
    if (job.optimisation) calls = fates_compare(compile_and_find(&request, unoptimised_code), calls);
    Report report = {&request.source, calls, request.options.abi == ABI_APPLE ? "apple" : "gnustep", job.optimisation};
    if (json)
        report_json(&report, stdout);
    else
        report_text(&report, stdout, wants_colour(stdout));
    return EXIT_SUCCESS;
}

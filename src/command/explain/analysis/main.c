// The analysis is a library that clang loads. It does its whole job as it is loaded, and then ends the process.
#include "common/support.h"
#include "explain/request.h"
#include "fates.h"
#include "remarks.h"
#include "report.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const char *requested(const char *variable) {
    const char *value = getenv(variable);
    return value && *value ? value : NULL;
}

static Source read_source(const char *path) {
    size_t size;
    const char *text = read_file(path, MAX_SOURCE_MB * MB, &size);
    if (!text) fail("%s: %s", path, strerror(errno));
    Source source = source_from_text(path, text, size);
    unsigned directive = source_find_line_directive(&source);
    if (directive)
        fail("%s:%u: #line hides which lines the calls belong to; remove it to use explain", path, directive);
    return source;
}

static Report analyse(size_t number, LLVMModuleRef merged_remarks) {
    Source *source = allocate(sizeof *source);
    *source = read_source(requested(format(REQUEST_SOURCE, number)));
    const char *unoptimised = requested(format(REQUEST_UNOPTIMISED_CODE, number));
    const char *own_remarks = requested(format(REQUEST_REMARKS, number));
    LLVMModuleRef remarks = own_remarks ? ir_read(own_remarks, source->path) : merged_remarks;
    bool shows_sends = requested(REQUEST_SENDS), finds_sends = shows_sends || remarks;

    IrModule module = {ir_read(requested(format(REQUEST_FINAL_CODE, number)), source->path), .source = source};
    module.source_file = debug_compiled_file(module.ir);
    if (!module.source_file) fail("clang wrote no debug information for %s, which explain needs", source->path);
    Call *calls = calls_find(&module, finds_sends);
    if (unoptimised) {
        module.ir = ir_read(unoptimised, source->path);
        calls = fates_compare(calls_find(&module, finds_sends), calls);
    }
    if (remarks) {
        module.ir = remarks;
        calls = remarks_attach(&module, calls, shows_sends);
    }
    return (Report){source, calls, requested(REQUEST_ABI), requested(REQUEST_OPTIMISATION)};
}

__attribute__((constructor)) static void explain(void) {
    // clang would report a reader that stops early, such as `head`, as an error.
    signal(SIGPIPE, SIG_DFL);
    const char *merged = requested(REQUEST_MERGED_REMARKS);
    LLVMModuleRef merged_remarks = merged ? ir_read(merged, "the program") : NULL;
    size_t count = strtoul(requested(REQUEST_FILE_COUNT), NULL, 0);
    Report *reports = allocate(count * sizeof *reports);
    for (size_t number = 0; number < count; number++) reports[number] = analyse(number, merged_remarks);
    if (requested(REQUEST_JSON))
        report_json(reports, count, stdout);
    else
        report_text(reports, count, stdout, wants_colour(stdout));
    if (fflush(stdout) != 0 || ferror(stdout)) fail("cannot write to standard output");
    exit(EXIT_SUCCESS);
}

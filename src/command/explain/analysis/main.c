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

static Call *find_calls(const char *path, const Source *source, bool with_sends) {
    IrModule module = ir_read(path, source);
    return calls_find(&module, with_sends);
}

__attribute__((constructor)) static void explain(void) {
    // clang would report a reader that stops early, such as `head`, as an error.
    signal(SIGPIPE, SIG_DFL);
    Source source = read_source(requested(REQUEST_SOURCE));
    const char *unoptimised = requested(REQUEST_UNOPTIMISED_CODE), *remarks = requested(REQUEST_REMARKS);
    bool with_sends = requested(REQUEST_SENDS);

    Call *calls = find_calls(requested(REQUEST_FINAL_CODE), &source, with_sends || remarks);
    if (unoptimised) calls = fates_compare(find_calls(unoptimised, &source, with_sends || remarks), calls);
    if (remarks) {
        IrModule module = ir_read(remarks, &source);
        calls = remarks_attach(&module, calls, with_sends);
    }

    Report report = {&source, calls, requested(REQUEST_ABI), requested(REQUEST_OPTIMISATION)};
    if (requested(REQUEST_JSON))
        report_json(&report, stdout);
    else
        report_text(&report, stdout, wants_colour(stdout));
    exit(EXIT_SUCCESS);
}

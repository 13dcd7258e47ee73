// A libFuzzer target for all that explain reads. The input serves as the IR before and after the optimiser, and as the
// source. test_explain_fuzz.py builds and runs it.
#include "../../../src/command/explain/fates.h"
#include "../../../src/command/explain/report.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Call *find(const char *text, size_t size, const Source *source) {
    IrModule module = ir_read(text, size);
    return calls_find(&module, source, size % 2).first;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    Source source = source_from_text("fuzz.m", text, size);
    source_find_line_directive(&source);
    // A form feed divides the two modules.
    size_t half = 0;
    while (half < size && text[half] != '\f') half++;
    Call *calls = find(text, half, &source);
    if (half < size) calls = fates_compare(calls, find(text + half + 1, size - half - 1, &source));

    FILE *sink = fopen("/dev/null", "w");
    if (!sink) abort();
    Report report = {&source, calls, "gnustep", half < size ? "-O2" : NULL};
    report_text(&report, sink, true);
    report_json(&report, sink);
    fclose(sink);
    arena_release();
    return 0;
}

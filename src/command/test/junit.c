#include "junit.h"

#include "common/json.h"
#include "inspect/session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Common parsers refuse a text of 10 MB, and servers show far less.
enum { MOST_TEXT_BYTES = 256 << 10 };

FILE *junit_open(const char *path) {
    spare_sources(path);
    FILE *file = fopen(path, "we");
    if (!file) fail("%s: %s", path, strerror(errno));
    return file;
}

// XML has no way to write most control characters, U+FFFE, U+FFFF or bytes that are not UTF-8, and XML writers pass
// them on as they are. Each becomes U+FFFD.
static void write_text(FILE *file, const char *bytes, size_t size) {
    static const char replacement[] = "\xEF\xBF\xBD";
    size_t kept = size < MOST_TEXT_BYTES ? size : MOST_TEXT_BYTES;
    char *copy = memcpy(allocated(calloc(kept + 1, 1)), bytes, kept);
    for (size_t i = 0; i < kept; i++)
        if (copy[i] == '\0') copy[i] = '\1';
    json_t *valid = json_text(copy);
    for (const char *text = json_string_value(valid); *text; text++) {
        if (strchr("<>&\"\r\n\t", *text)) {
            fprintf(file, "&#%d;", *text);
        } else if ((unsigned char)*text < ' ') {
            fputs(replacement, file);
        } else if (starts_with(text, "\xEF\xBF\xBE") || starts_with(text, "\xEF\xBF\xBF")) {
            fputs(replacement, file);
            text += strlen(replacement) - 1;
        } else {
            fputc(*text, file);
        }
    }
    if (kept < size) fprintf(file, " (and %zu more bytes)", size - kept);
    json_decref(valid);
    free(copy);
}

static void write_attribute(FILE *file, const char *name, const char *value) {
    fprintf(file, " %s=\"", name);
    write_text(file, value, strlen(value));
    fputc('"', file);
}

// The strictest schemas allow a test one element for its outcome.
typedef enum { PASSED, SKIPPED, FAILED, OUTCOME_COUNT } Outcome;

static Outcome outcome_of(const Record *record) {
    if (record->failures) return FAILED;
    return record->is_skipped ? SKIPPED : PASSED;
}

static bool is_reported(const Record *record) { return record->is_test || record->failures; }

static bool is_failure(const Note *note) { return note->kind == NOTE_FAILURE || note->kind == NOTE_UNEXPECTED_FAILURE; }

static void write_failure(FILE *file, const Record *record) {
    char *text;
    size_t size;
    FILE *all = allocated(open_memstream(&text, &size));
    const Note *first = NULL;
    for (const Note *note = record->notes; note < record->notes + record->note_count; note++) {
        if (!is_failure(note)) continue;
        if (!first) first = note;
        fprintf(all, "%s:%ld: %s\n%s", note->file, note->line, note->text, note->detail ? note->detail : "");
    }
    fclose(all);
    fputs("      <failure", file);
    write_attribute(file, "message", first ? first->text : "");
    write_attribute(file, "type", record->unexpected_failures ? "unexpected" : "assertion");
    fputc('>', file);
    write_text(file, text, size);
    fputs("</failure>\n", file);
    free(text);
}

static void write_skip(FILE *file, const Record *record) {
    const Note *note = record->notes;
    while (note->kind != NOTE_SKIP) note++;
    fputs("      <skipped", file);
    write_attribute(file, "message", note->text);
    fputs("/>\n", file);
}

static void write_output(FILE *file, const Record *record) {
    char *text;
    size_t size;
    FILE *all = allocated(open_memstream(&text, &size));
    for (const Note *note = record->notes; note < record->notes + record->note_count; note++)
        if (note->kind == NOTE_OUTPUT) fwrite(note->text, 1, note->size, all);
    fclose(all);
    fputs("      <system-out>", file);
    write_text(file, text, size);
    fputs("</system-out>\n", file);
    free(text);
}

static void write_test(FILE *file, const Suite *suite, const Record *record) {
    fputs("    <testcase", file);
    write_attribute(file, "classname", suite->class_name);
    write_attribute(file, "name", method_of(record->name));
    fprintf(file, " time=\"%.3f\">\n", record->seconds);
    if (outcome_of(record) == FAILED) write_failure(file, record);
    if (outcome_of(record) == SKIPPED) write_skip(file, record);
    if (record->output_size) write_output(file, record);
    fputs("    </testcase>\n", file);
}

// JUnit counts tests that failed, where Xcode counts failures.
typedef struct {
    size_t tests, by_outcome[OUTCOME_COUNT];
} Counts;

static void count(Counts *counts, const Suite *suite) {
    for (size_t i = 0; i < suite->record_count; i++) {
        if (!is_reported(suite->records[i])) continue;
        counts->tests++;
        counts->by_outcome[outcome_of(suite->records[i])]++;
    }
}

static void write_counts(FILE *file, const char *name, Counts counts, double seconds) {
    write_attribute(file, "name", name);
    fprintf(file, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" time=\"%.3f\"", counts.tests, counts.by_outcome[FAILED],
            seconds);
}

static void write_suite(FILE *file, const Suite *suite) {
    Counts counts = {0};
    count(&counts, suite);
    if (counts.tests == 0) return;
    fputs("  <testsuite", file);
    write_counts(file, suite->name, counts, suite_totals(suite).seconds);
    fprintf(file, " skipped=\"%zu\" timestamp=\"%s\">\n", counts.by_outcome[SKIPPED],
            format_time(suite->start_time, 'T'));
    for (size_t i = 0; i < suite->record_count; i++)
        if (is_reported(suite->records[i])) write_test(file, suite, suite->records[i]);
    fputs("  </testsuite>\n", file);
}

void junit_write(FILE *file, const char *path, const Results *results) {
    Counts counts = {0};
    for (size_t i = 0; i < results->suite_count; i++) count(&counts, &results->suites[i]);
    count(&counts, &results->outside);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", file);
    write_counts(file, results->name, counts, results_totals(results).seconds);
    fputs(">\n", file);
    for (size_t i = 0; i < results->suite_count; i++) write_suite(file, &results->suites[i]);
    write_suite(file, &results->outside);
    fputs("</testsuites>\n", file);
    if (ferror(file) || fclose(file) != 0) fail("%s: %s", path, strerror(errno));
}

#include "results.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

// A test that prints in an endless loop must reach its time limit before the command runs out of memory.
enum { MOST_OUTPUT_MEGABYTES = 64, MOST_OUTPUT_BYTES = MOST_OUTPUT_MEGABYTES << 20 };

Record *suite_add_record(Suite *suite, const char *name, bool is_test) {
    Record *record = allocated(malloc(sizeof *record));
    *record = (Record){.name = name, .is_test = is_test};
    suite->records = (Record **)grow((void *)suite->records, suite->record_count, sizeof *suite->records);
    suite->records[suite->record_count++] = record;
    return record;
}

void record_add_note(Record *record, Note note) {
    if (!note.size) note.size = strlen(note.text);
    record->notes = grow(record->notes, record->note_count, sizeof note);
    record->notes[record->note_count++] = note;
    record->failures += note.kind == NOTE_FAILURE || note.kind == NOTE_UNEXPECTED_FAILURE;
    record->unexpected_failures += note.kind == NOTE_UNEXPECTED_FAILURE;
    record->is_skipped |= note.kind == NOTE_SKIP;
}

void record_add_output(Record *record, const char *bytes, size_t size) {
    if (size == 0 || record->output_size > MOST_OUTPUT_BYTES) return;
    char *copy = memcpy(allocated(malloc(size)), bytes, size);
    record_add_note(record, (Note){NOTE_OUTPUT, .text = copy, .size = size});
    record->output_size += size + sizeof(Note);
    if (record->output_size <= MOST_OUTPUT_BYTES) return;
    const char *notice =
        format("\nholdfast: this test has printed %d MB, and the rest is left out\n", MOST_OUTPUT_MEGABYTES);
    record_add_note(record, (Note){NOTE_OUTPUT, .text = notice});
}

static void add_suite(Totals *totals, const Suite *suite) {
    for (size_t i = 0; i < suite->record_count; i++) {
        const Record *record = suite->records[i];
        totals->tests += record->is_test;
        totals->skipped += record->is_test && record->is_skipped && !record->failures;
        totals->failures += record->failures;
        totals->unexpected_failures += record->unexpected_failures;
        totals->seconds += record->seconds;
    }
}

Totals suite_totals(const Suite *suite) {
    Totals totals = {0};
    add_suite(&totals, suite);
    return totals;
}

Totals results_totals(const Results *results) {
    Totals totals = suite_totals(&results->outside);
    for (size_t i = 0; i < results->suite_count; i++) add_suite(&totals, &results->suites[i]);
    return totals;
}

const char *method_of(const char *name) {
    const char *space = strchr(name, ' ');
    if (!starts_with(name, "-[") || !space || !ends_with(name, "]")) return name;
    return format("%.*s", (int)(strlen(space) - strlen(" ]")), space + 1);
}

double wall_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

const char *format_time(double time, char separator) {
    struct tm parts;
    localtime_r(&(time_t){(time_t)time}, &parts);
    return format("%d-%02d-%02d%c%02d:%02d:%02d", 1900 + parts.tm_year, 1 + parts.tm_mon, parts.tm_mday, separator,
                  parts.tm_hour, parts.tm_min, parts.tm_sec);
}

#include "console.h"

#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define RED "\x1b[1;31m"
#define GREEN "\x1b[32m"
#define YELLOW "\x1b[33m"
#define BOLD "\x1b[1m"
#define PLAIN "\x1b[0m"
#define ERASE_LINE "\r\x1b[K"

static struct {
    bool has_begun, has_colour, shows_progress;
    bool is_within_line; // a test's output did not end its last line
    // How far the results have been printed.
    size_t suite, record, note;
    bool has_opened_suite, has_opened_record;
} console;

void console_progress(size_t done, size_t total, const char *activity) {
    struct winsize window = {0};
    if (!wants_colour(stderr) || console.is_within_line) return;
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    // A line that wraps could not be erased.
    enum { USUAL_WIDTH = 80, ROOM_FOR_COUNTS = 18 };
    int width = (window.ws_col ? window.ws_col : USUAL_WIDTH) - ROOM_FOR_COUNTS,
        length = (int)strcspn(activity, "\r\n");
    fflush(stdout);
    fprintf(stderr, ERASE_LINE "[%zu/%zu] %.*s", done, total, width < length ? width : length,
            width > 0 ? activity : "");
    console.shows_progress = true;
}

void console_clear_progress(void) {
    if (console.shows_progress) fputs(ERASE_LINE, stderr);
    console.shows_progress = false;
}

// Prints a line of our own, in a colour or, for null, without.
__attribute__((format(printf, 2, 3))) static void print_line(const char *colour, const char *pattern, ...) {
    console_clear_progress();
    if (console.is_within_line) putchar('\n');
    console.is_within_line = false;
    bool is_coloured = colour && console.has_colour;
    if (is_coloured) fputs(colour, stdout);
    va_list arguments;
    va_start(arguments, pattern);
    vprintf(pattern, arguments);
    va_end(arguments);
    puts(is_coloured ? PLAIN : "");
}

static void print_output(const char *bytes, size_t size) {
    if (size == 0) return;
    console_clear_progress();
    fwrite(bytes, 1, size, stdout);
    console.is_within_line = bytes[size - 1] != '\n';
}

static void print_note(const Record *record, const Note *note) {
    switch (note->kind) {
    case NOTE_OUTPUT: print_output(note->text, note->size); break;
    case NOTE_FAILURE:
    case NOTE_UNEXPECTED_FAILURE:
        print_line(RED, "%s:%ld: error: %s : %s", note->file, note->line, record->name, note->text);
        break;
    case NOTE_EXPECTED_FAILURE:
        print_line(YELLOW, "%s:%ld: Expected failure in %s: %s", note->file, note->line, record->name, note->text);
        break;
    case NOTE_SKIP: print_line(YELLOW, "%s:%ld: %s : %s", note->file, note->line, record->name, note->text); break;
    }
    if (note->detail) print_output(note->detail, strlen(note->detail));
}

static void print_verdict(const Record *test) {
    const char *colour = GREEN, *verdict = "passed";
    if (test->failures) {
        colour = RED;
        verdict = "failed";
    } else if (test->is_skipped) {
        colour = YELLOW;
        verdict = "skipped";
    }
    print_line(colour, "Test Case '%s' %s (%.3f seconds).", test->name, verdict, test->seconds);
}

// These two return whether they have printed all of it.

static bool advance_in_record(const Record *record) {
    if (!console.has_opened_record && record->is_test) print_line(NULL, "Test Case '%s' started.", record->name);
    console.has_opened_record = true;
    while (console.note < record->note_count) print_note(record, &record->notes[console.note++]);
    if (!record->is_settled) return false;
    if (record->is_test) print_verdict(record);
    console.note = 0;
    console.has_opened_record = false;
    return true;
}

static bool advance_in_records(const Suite *suite) {
    while (console.record < suite->record_count && advance_in_record(suite->records[console.record])) console.record++;
    return console.record == suite->record_count;
}

static void print_heading(const char *name, const char *what, double time) {
    int milliseconds = (int)((long long)(time * 1000) % 1000);
    print_line(BOLD, "Test Suite '%s' %s at %s.%03d.", name, what, format_time(time, ' '), milliseconds);
}

// Xcode puts the skipped tests between the other two counts. The last line keeps those together, for scripts to find.
static void print_totals(const char *name, Totals totals, double start, double end, bool is_last) {
    long long tests = (long long)totals.tests, failures = (long long)totals.failures,
              skipped = (long long)totals.skipped;
    const char *skips = format("%lld test%s skipped", skipped, plural(skipped));
    const char *within = skipped && !is_last ? format("%s and ", skips) : "";
    const char *after = skipped && is_last ? format(", with %s", skips) : "";
    print_heading(name, failures ? "failed" : "passed", end);
    print_line(failures ? RED : GREEN,
               "\t Executed %lld test%s, with %s%lld failure%s (%zu unexpected) in %.3f (%.3f) seconds%s", tests,
               plural(tests), within, failures, plural(failures), totals.unexpected_failures, totals.seconds,
               end - start, after);
}

void console_update(const Results *results) {
    if (!console.has_begun) {
        console.has_begun = true;
        console.has_colour = wants_colour(stdout);
        print_heading("All tests", "started", results->start_time);
        print_heading(results->name, "started", results->start_time);
    }
    for (; console.suite < results->suite_count; console.suite++) {
        const Suite *suite = &results->suites[console.suite];
        if (suite->record_count == 0) break;
        if (!console.has_opened_suite) print_heading(suite->name, "started", suite->start_time);
        console.has_opened_suite = true;
        if (!advance_in_records(suite) || !suite->is_finished) break;
        print_totals(suite->name, suite_totals(suite), suite->start_time, suite->end_time, false);
        console.record = 0;
        console.has_opened_suite = false;
    }
    fflush(stdout);
}

// On a terminal the failures have scrolled away by the end.
static void list_failed(const Results *results) {
    print_line(RED, "Failing tests:");
    for (const Suite *suite = results->suites; suite < results->suites + results->suite_count; suite++)
        for (size_t i = 0; i < suite->record_count; i++)
            if (suite->records[i]->failures) print_line(NULL, "\t%s", suite->records[i]->name);
}

void console_finish(const Results *results) {
    console_update(results);
    advance_in_records(&results->outside);
    Totals totals = results_totals(results);
    if (totals.failures && console.has_colour) list_failed(results);
    double now = wall_clock();
    print_totals(results->name, totals, results->start_time, now, false);
    print_totals("All tests", totals, results->start_time, now, true);
}

void console_list(const Results *results) {
    for (const Suite *suite = results->suites; suite < results->suites + results->suite_count; suite++)
        for (size_t i = 0; i < suite->pending.count; i++)
            printf("%s/%s\n", suite->class_name, method_of(suite->pending.items[i]));
}

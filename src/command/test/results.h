// What is planned and what has happened. The workers fill this in, and the console and the JUnit report read it.
#pragma once

#include "common/support.h"

typedef enum { NOTE_OUTPUT, NOTE_FAILURE, NOTE_UNEXPECTED_FAILURE, NOTE_EXPECTED_FAILURE, NOTE_SKIP } NoteKind;

typedef struct {
    NoteKind kind;
    const char *file;
    long line;
    const char *text;
    size_t size;        // of the text, which in output may hold zeros
    const char *detail; // null, or more lines such as a stack
} Note;

// One period of a worker's life: a test, or the time before, between or after tests.
typedef struct {
    const char *name; // "-[Class method]"; outside a test, the class's set-up or tear-down
    bool is_test;
    bool is_settled; // nothing more will be added
    double seconds;
    Note *notes;
    size_t note_count, output_size;
    size_t failures, unexpected_failures; // the first includes the second
    bool is_skipped;
} Record;

typedef struct {
    const char *class_name, *name;
    Words pending;    // the names of the tests that have yet to start
    Record **records; // in the order in which they began
    size_t record_count;
    bool is_finished;            // it will get no more records
    double start_time, end_time; // since the epoch
} Suite;

typedef struct {
    const char *name;
    Suite *suites;
    size_t suite_count, test_count;
    Suite outside; // what happens in a worker that is starting or exiting
    double start_time;
    bool is_incomplete; // some check could not be made
} Results;

typedef struct {
    size_t tests, skipped, failures, unexpected_failures;
    double seconds;
} Totals;

Record *suite_add_record(Suite *suite, const char *name, bool is_test);

// The record takes over the strings.
void record_add_note(Record *record, Note note);
void record_add_output(Record *record, const char *bytes, size_t size);

Totals suite_totals(const Suite *suite);
Totals results_totals(const Results *results);

// The "method" of "-[Class method]". Any other name is returned whole.
const char *method_of(const char *name);

double wall_clock(void);
// The local date, the separator and the time, to the second.
const char *format_time(double time, char separator);

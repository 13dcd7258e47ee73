#include "schedule.h"

#include "console.h"
#include "findings.h"
#include "selection.h"
#include "test_place.h"
#include "worker.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// How long a worker that is being stopped has to report its stack, and how long it may at least take to start or exit.
enum { GRACE_SECONDS = 10, LEAST_SECONDS_OUTSIDE_SUITES = 60 };

typedef enum { PLAN_WANTED, PLAN_REQUESTED, PLAN_KNOWN } PlanState;

typedef struct {
    const TestOptions *options;
    const char *executable;
    Results *results;
    PlanState plan;
    size_t next_suite, started_tests;
    const char *latest_test;
} Run;

// A place for one worker after another.
typedef struct {
    Run *run;
    Worker worker;
    Suite *suite;      // the one that it is running, which outlives a worker that dies; null if there is none
    Words request;     // the tests that the worker is running; empty between suites
    bool *has_started; // for each of them
    Record **periods;  // of the present worker; the last is the current one
    size_t period_count;
    double period_start, time_limit;
    double missed_limit; // as in a Death
} Slot;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool seeks_leaks(const Run *run) { return strcmp(run->options->tool, "leaks") == 0; }

static Record *current_record(const Slot *slot) { return slot->periods[slot->period_count - 1]; }

// The heap is searched once, as the worker ends, so with --leaks no verdict is final before that.
static void begin_period(Slot *slot, const char *name, bool is_test) {
    Run *run = slot->run;
    if (slot->period_count && !seeks_leaks(run)) current_record(slot)->is_settled = true;
    slot->periods = (Record **)grow((void *)slot->periods, slot->period_count, sizeof *slot->periods);
    bool is_in_suite = slot->request.count > 0;
    slot->periods[slot->period_count++] =
        suite_add_record(is_in_suite ? slot->suite : &run->results->outside, name, is_test);
    slot->period_start = now();
    slot->time_limit = run->options->time_limit;
    if (!is_in_suite && slot->time_limit > 0 && slot->time_limit < LEAST_SECONDS_OUTSIDE_SUITES)
        slot->time_limit = LEAST_SECONDS_OUTSIDE_SUITES;
}

static void start_worker(Slot *slot) {
    slot->worker = worker_start(slot->run->executable, slot->run->options->tool);
    slot->period_count = 0;
    slot->missed_limit = 0;
    begin_period(slot, slot->run->results->name, false);
}

// Makes the tests of the request that did not start pending again.
static void take_back_request(Slot *slot) {
    for (size_t i = 0; i < slot->request.count; i++)
        if (!slot->has_started[i]) words_add(&slot->suite->pending, slot->request.items[i]);
    free((void *)slot->request.items);
    free(slot->has_started);
    slot->request = (Words){0};
}

// What is pending now will never run. The last record, outside any test, says why.
static void finish_suite(Slot *slot) {
    Suite *suite = slot->suite;
    const Record *last = current_record(slot);
    Note reason = {NOTE_FAILURE, "<unknown>", 0, .text = "Test did not run: its suite passed over it"};
    for (const Note *note = last->notes; note < last->notes + last->note_count; note++) {
        if (note->kind == NOTE_SKIP) reason = *note;
        if (note->kind == NOTE_UNEXPECTED_FAILURE)
            reason = (Note){NOTE_FAILURE, note->file, note->line,
                            .text = "Test did not run, because its class could not be set up"};
    }
    for (size_t i = 0; i < suite->pending.count; i++) {
        Record *record = suite_add_record(suite, suite->pending.items[i], true);
        record_add_note(record, reason);
        record->is_settled = true;
    }
    suite->pending.count = 0;
    suite->is_finished = true;
    suite->end_time = wall_clock();
    slot->suite = NULL;
}

// The slot keeps the suite if some tests are left for another worker.
static void end_request(Slot *slot) {
    size_t requested = slot->request.count;
    take_back_request(slot);
    // A worker that got no further than the first test would do no better again.
    size_t left = slot->suite->pending.count;
    if (left == 0 || left == requested) finish_suite(slot);
}

static void request_suite(Slot *slot) {
    Suite *suite = slot->suite;
    Words request = {0};
    WORDS_ADD(&request, REQUEST_RUN, suite->class_name);
    words_add_all(&request, suite->pending.items);
    worker_request(&slot->worker, &request);
    free((void *)request.items);
    slot->request = suite->pending;
    suite->pending = (Words){0};
    slot->has_started = allocated(calloc(slot->request.count, sizeof(bool)));
    begin_period(slot, format("+[%s setUp]", suite->class_name), false);
}

static void assign_suite(Slot *slot) {
    Run *run = slot->run;
    if (run->plan != PLAN_KNOWN || run->options->lists || run->next_suite == run->results->suite_count) return;
    slot->suite = &run->results->suites[run->next_suite++];
    slot->suite->start_time = wall_clock();
}

static void dismiss(Slot *slot) {
    worker_dismiss(&slot->worker);
    begin_period(slot, slot->run->results->name, false);
}

static void on_ready(Slot *slot) {
    Run *run = slot->run;
    if (slot->request.count) end_request(slot);
    if (slot->suite && slot->period_count > 1) {
        // The suite broke off midway, perhaps because a test has damaged the process. A new one runs the rest.
        dismiss(slot);
        return;
    }
    if (run->plan == PLAN_WANTED) {
        run->plan = PLAN_REQUESTED;
        worker_request(&slot->worker, &(Words){(const char *[]){REQUEST_PLAN}, 1});
        begin_period(slot, run->results->name, false);
        return;
    }
    if (run->plan == PLAN_REQUESTED) select_tests(run->options, run->results);
    run->plan = PLAN_KNOWN;
    if (!slot->suite) assign_suite(slot);
    if (slot->suite) {
        request_suite(slot);
    } else {
        dismiss(slot);
    }
}

static void on_started(Slot *slot, size_t position) {
    if (position >= slot->request.count) fail("a test process has sent an event for a test that was not asked for");
    slot->has_started[position] = true;
    slot->run->started_tests++;
    slot->run->latest_test = slot->request.items[position];
    begin_period(slot, slot->run->latest_test, true);
}

static void add_note(Slot *slot, NoteKind kind, const char *const *fields) {
    Note note = {kind, format("%s", fields[0]), strtol(fields[1], NULL, 10), .text = format("%s", fields[2])};
    record_add_note(current_record(slot), note);
}

static void add_to_plan(Results *results, EventKind kind, const char *const *fields) {
    if (kind == EVENT_PLAN_SUITE) {
        results->suites = grow(results->suites, results->suite_count, sizeof(Suite));
        results->suites[results->suite_count++] =
            (Suite){.class_name = format("%s", fields[0]), .name = format("%s", fields[1])};
    } else if (results->suite_count) {
        words_add(&results->suites[results->suite_count - 1].pending, format("%s", fields[0]));
    }
}

static void on_event(void *context, EventKind kind, const char *const fields[MOST_FIELDS]) {
    Slot *slot = context;
    double number = strtod(fields[0], NULL);
    switch (kind) {
    case EVENT_READY: on_ready(slot); break;
    case EVENT_PLAN_SUITE:
    case EVENT_PLAN_TEST: add_to_plan(slot->run->results, kind, fields); break;
    case EVENT_STARTED: on_started(slot, (size_t)number); break;
    case EVENT_TIME_LIMIT:
        if (slot->time_limit > 0) slot->time_limit = number / 1e6;
        break;
    case EVENT_FINISHED:
        current_record(slot)->seconds = number / 1e6;
        begin_period(slot, format("+[%s tearDown]", slot->suite->class_name), false);
        break;
    case EVENT_FAILURE: add_note(slot, NOTE_FAILURE, fields); break;
    case EVENT_UNEXPECTED_FAILURE: add_note(slot, NOTE_UNEXPECTED_FAILURE, fields); break;
    case EVENT_EXPECTED_FAILURE: add_note(slot, NOTE_EXPECTED_FAILURE, fields); break;
    case EVENT_SKIP: add_note(slot, NOTE_SKIP, fields); break;
    }
}

static void on_output(void *context, const char *bytes, size_t size) {
    Slot *slot = context;
    if (slot->request.count) {
        record_add_output(current_record(slot), bytes, size);
    } else {
        console_clear_progress();
        fwrite(bytes, 1, size, stderr);
    }
}

static void on_death(Slot *slot, int wait_status) {
    Run *run = slot->run;
    Death death = {wait_status, slot->worker.requests < 0, slot->missed_limit, NULL};
    death.findings = worker_close(&slot->worker);
    Record *last = current_record(slot);
    Note failure;
    bool has_failed = explain_death(&death, &failure);
    if (has_failed && !slot->request.count && !death.was_dismissed) {
        console_clear_progress();
        fail("the tests could not be started. Before the first one began:\n%s\n%s", failure.text,
             failure.detail ? failure.detail : "");
    }
    if (has_failed && failure.line == 0) place_at_method(&failure, run->executable, last->name);
    if (has_failed) record_add_note(last, failure);
    if (last->is_test) last->seconds = now() - slot->period_start;
    if (seeks_leaks(run)) {
        blame_cycles(&death, slot->periods, slot->period_count);
        const char *reason = search_failure(&death);
        if (reason) fprintf(stderr, "holdfast: some tests could not be checked for leaks: %s\n", reason);
        run->results->is_incomplete |= reason != NULL;
    }
    for (size_t i = 0; i < slot->period_count; i++) slot->periods[i]->is_settled = true;
    if (slot->request.count) end_request(slot);
}

// Returns the seconds until it next needs to look.
static double enforce_time_limit(Slot *slot) {
    pid_t process = slot->worker.process;
    if (!process || slot->time_limit == 0) return INFINITY;
    double left = slot->period_start + slot->time_limit - now();
    if (left > 0) return left;
    if (slot->missed_limit > 0) {
        kill(process, SIGKILL);
        return INFINITY;
    }
    // The inspector reports the stack of the thread that gets the signal, and tests run on the main one.
    tgkill(process, process, SIGTERM);
    slot->missed_limit = slot->time_limit;
    slot->time_limit += GRACE_SECONDS - left;
    return GRACE_SECONDS;
}

static void serve(Slot *slot) {
    if (!slot->worker.process) return;
    // The status comes first, so that the read takes everything that a dead worker wrote.
    int status;
    bool has_ended = waitpid(slot->worker.process, &status, WNOHANG) > 0;
    worker_read(&slot->worker, &(Listener){on_output, on_event, slot});
    if (has_ended) on_death(slot, status);
}

// Returns false if there is no worker left to wait for.
static bool wait_for_workers(Slot *slots, size_t count, int child_signals) {
    struct pollfd *watched = allocated(calloc(count + 1, sizeof *watched));
    double seconds = LEAST_SECONDS_OUTSIDE_SUITES;
    bool has_worker = false;
    for (size_t i = 0; i < count; i++) {
        double left = enforce_time_limit(&slots[i]);
        if (left < seconds) seconds = left;
        has_worker |= slots[i].worker.process != 0;
        watched[i] = (struct pollfd){.fd = slots[i].worker.process ? slots[i].worker.output : -1, .events = POLLIN};
    }
    watched[count] = (struct pollfd){.fd = child_signals, .events = POLLIN};
    if (has_worker) poll(watched, count + 1, (int)(seconds * 1000) + 1);
    free(watched);
    struct signalfd_siginfo information;
    while (read(child_signals, &information, sizeof information) > 0) continue;
    return has_worker;
}

// The end of a worker's output does not tell that it has ended, since its children may keep the pipe open.
static int watch_children(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    int descriptor = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
    if (descriptor < 0) fail("cannot watch for the end of processes: %s", strerror(errno));
    return descriptor;
}

void run_tests(const TestOptions *options, const char *executable, Results *results) {
    Run run = {.options = options, .executable = executable, .results = results};
    results->start_time = wall_clock();
    results->outside = (Suite){.class_name = results->name, .name = results->name, .start_time = results->start_time};
    int child_signals = watch_children();
    Slot *slots = allocated(calloc(options->jobs, sizeof *slots));
    for (size_t i = 0; i < options->jobs; i++) slots[i].run = &run;
    start_worker(&slots[0]);
    while (wait_for_workers(slots, options->jobs, child_signals)) {
        for (size_t i = 0; i < options->jobs; i++) {
            Slot *slot = &slots[i];
            serve(slot);
            if (slot->worker.process) continue;
            if (!slot->suite) assign_suite(slot);
            if (slot->suite) start_worker(slot);
        }
        if (run.plan != PLAN_KNOWN || options->lists) continue;
        console_update(results);
        if (run.latest_test) console_progress(run.started_tests, results->test_count, run.latest_test);
    }
    close(child_signals);
    for (size_t i = 0; i < options->jobs; i++) free((void *)slots[i].periods);
    free(slots);
}

#include "inspector/check/problem.h"

#include "inspector/base/layout.h"
#include "inspector/base/settings.h"
#include "inspector/report/findings.h"

#include <stdlib.h>
#include <unistd.h>

static const char dangling[] = "Something still points to it without owning it: an unretained reference, or self.";

static const struct {
    const char *name, *advice;
} kinds[] = {
    [PROBLEM_MESSAGE] = {"message-to-dead", dangling},
    [PROBLEM_RETAIN] = {"retain-of-dead", dangling},
    [PROBLEM_OVER_RELEASE] = {"over-release", "One of these releases or autoreleases has no retain to match it."},
    [PROBLEM_WEAK_TO_DEAD] = {"weak-reference-to-dead", dangling},
    [PROBLEM_CALL] = {"call-of-dead-block", "A block that is kept for later needs a strong reference, or a copy."},
    [PROBLEM_IVAR_READ] = {"read-from-dead",
                           "A method or block does not own itself; its caller must hold a reference."},
    [PROBLEM_IVAR_WRITE] = {"write-to-dead", "A method does not own self; its caller must hold a reference."},
    [PROBLEM_ESCAPE] = {"escape-from-dealloc", "Nothing can keep an object alive once its -dealloc has begun."},
    [PROBLEM_FOREIGN_WEAK] = {"foreign-weak-write",
                              "It was assigned through a cast, by memcpy, or by code that does not know it is weak."},
    [PROBLEM_FOREIGN_POOL] = {"foreign-pool", "A pool belongs to the thread that pushed it."},
    [PROBLEM_STACK_BLOCK] = {"dead-stack-block",
                             "A block that is kept for later must be copied, not assigned or retained."},
};

static const char *summary(const Problem *problem, const char *name, const char *ivar) {
    const char *member =
        ivar ? format("%s.%s", name, ivar) : format("byte %zu of the %s", problem->offset, name ? name : "object");
    switch (problem->kind) {
    case PROBLEM_MESSAGE: return format("-[%s %s] was sent to a dead object", name, problem->selector);
    case PROBLEM_RETAIN: return format("a dead %s was retained", name);
    case PROBLEM_OVER_RELEASE:
        return format("over-release: a %s %s was %sd", problem->life && !problem->life->is_dead ? "dying" : "dead",
                      name, problem->selector);
    case PROBLEM_WEAK_TO_DEAD: return format("a weak reference was made to a dead %s", name);
    case PROBLEM_CALL: return "a dead block was called";
    case PROBLEM_IVAR_READ: return format("%s was used after the object died", member);
    case PROBLEM_IVAR_WRITE: return format("%s was written after the object died", member);
    case PROBLEM_ESCAPE: return format("a reference to the %s escaped from its -dealloc", name);
    case PROBLEM_FOREIGN_WEAK:
        return format("a weak variable was written behind the runtime's back%s",
                      name ? format(", and points to an instance of %s", name) : "");
    case PROBLEM_STACK_BLOCK:
        return format("a stack block was %s after the function that made it had returned", problem->use);
    default: return "an autorelease pool was popped on the wrong thread";
    }
}

static json_t *history_json(const Life *life) {
    static const char *const names[] = {"alloc", "retain", "release", "autorelease"};
    json_t *history = json_array();
    uint32_t end = life->step_count;
    for (uint32_t i = end > HISTORY_LENGTH ? end - HISTORY_LENGTH : 0; i < end; i++) {
        Step step = life->history[i % HISTORY_LENGTH];
        json_array_append_new(history,
                              json_pack("{ss so si so}", "event", names[step.kind], "count",
                                        step.count == MOST_COUNT ? json_null() : json_integer(step.count), "thread",
                                        (int)step.thread, "site", frame_json(stack_site(step.stack))));
    }
    return history;
}

typedef struct {
    const Problem *problem;
    const char *cls, *ivar;
} Names;

static void find_names(void *context) {
    Names *names = context;
    const Life *life = names->problem->life;
    const Layout *layout = layout_of(life->is_dead ? life->cls : object_getClass(life->object));
    const Field *field = names->problem->offset ? field_at(layout, names->problem->offset) : NULL;
    names->cls = format("%s", layout->name);
    names->ivar = field ? field->name : NULL;
}

static json_t *problem_json(const Problem *problem) {
    const Life *life = problem->life;
    Names names = {problem, life ? "object" : NULL, NULL};
    // A class that was made at run time may have been disposed of since.
    if (life) attempt(find_names, &names);
    json_t *json = json_pack("{ss so ss so so so si so}", "kind", kinds[problem->kind].name, "summary",
                             json_text(summary(problem, names.cls, names.ivar)), "advice", kinds[problem->kind].advice,
                             "class", json_text(names.cls), "selector", json_text(problem->selector), "ivar",
                             json_text(names.ivar), "thread", thread_number(), "use", stack_json(problem->stack));
    if (problem->kind == PROBLEM_STACK_BLOCK) {
        json_object_set_new(json, "class", json_string("block"));
        json_object_set_new(json, "allocated", stack_json(problem->made));
    }
    if (!life) return json;
    json_object_set_new(json, "address", json_sprintf("%p", (void *)life->object));
    json_object_set_new(json, "allocated", stack_json(life->allocated));
    json_object_set_new(json, "released", stack_json(life->released));
    if (problem->kind == PROBLEM_OVER_RELEASE || problem->kind == PROBLEM_ESCAPE)
        json_object_set_new(json, "history", history_json(life));
    return json;
}

static void say_history(const json_t *history) {
    if (history) say("  its latest retains and releases, with the count after each\n");
    for (size_t i = 0; i < json_array_size(history); i++) {
        const json_t *step = json_array_get(history, i);
        bool is_counted = json_is_integer(json_object_get(step, "count"));
        say("    %-11s %3s  thread %lld  ", text_of(step, "event"),
            is_counted ? format("%lld", number_of(step, "count")) : "", number_of(step, "thread"));
        say_frame(json_object_get(step, "site"));
        say("\n");
    }
}

static void say_details(const json_t *problem) {
    say_stack(format("found on thread %lld in", number_of(problem, "thread")), json_object_get(problem, "use"));
    say_stack("last released in", json_object_get(problem, "released"));
    say_stack("allocated in", json_object_get(problem, "allocated"));
    say_history(json_object_get(problem, "history"));
    say("  %s\n", text_of(problem, "advice"));
}

static void say_report(const json_t *report) {
    const json_t *problem = json_object_get(report, "problem");
    if (!json_is_object(problem)) {
        say_signal(json_object_get(report, "signal"));
        return;
    }
    say_tool();
    say(ALARM "%s" PLAIN "\n", text_of(problem, "summary"));
    say_details(problem);
}

static void journal_problem(const json_t *problem) {
    // A write to a dead object has no stack of its own.
    json_t *use = json_object_get(problem, "use");
    say_details(problem);
    journal_finding("problem", text_of(problem, "summary"),
                    json_array_size(use) ? use : json_object_get(problem, "allocated"), 0);
}

void report_problem(const Problem *problem, const Ending *ending) {
    if (settings.format == FORMAT_FINDINGS) {
        if (problem->kind) journal_problem(problem_json(problem));
        return;
    }
    json_t *report = report_new();
    json_object_set_new(report, "signal", ending ? signal_json(ending) : json_null());
    json_object_set_new(report, "problem", problem->kind ? problem_json(problem) : json_null());
    report_send(report, problem->kind || (ending && ending->signal), say_report);
}

static void report_midway(void *problem) { report_problem(problem, NULL); }

void stop_at_problem(Problem problem) {
    if (ftrylockfile(stdout) == 0) fflush(stdout);
    conclude(report_midway, &problem);
    _exit(EXIT_FAILURE);
}

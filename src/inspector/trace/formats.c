#include "inspector/trace/formats.h"

#include "inspector/base/settings.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static json_int_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static json_t *event_json(const Happening *happening, json_t *site) {
    const Subject *subject = happening->subject;
    json_t *event = json_pack("{ss si si sI sO}", "event", happening->name, "process", this_process.id, "thread",
                              thread_number(), "time", nanoseconds(), "site", site);
    if (subject) {
        json_object_set_new(event, "object", json_sprintf("%s#%zu", subject->class_name, subject->serial));
        json_object_set_new(event, "class", json_text(subject->class_name));
        json_object_set_new(event, "address", json_sprintf("%p", subject->address));
    } else if (happening->ends) {
        json_object_set_new(event, "entries", json_integer((json_int_t)happening->entries));
    }
    if (happening->count != NO_COUNT) json_object_set_new(event, "count", json_integer((json_int_t)happening->count));
    if (happening->variable) json_object_set_new(event, "variable", json_sprintf("%p", happening->variable));
    return event;
}

// Each object is an asynchronous span with its events inside, and each thread's pools are spans too. The command writes
// the array's first element and its end, so that the file is whole even after a crash.
static void say_for_chrome(const Happening *happening, json_t *event) {
    const char *phase = happening->begins ? "b" : happening->ends ? "e" : "n";
    json_t *span = happening->subject ? json_incref(json_object_get(event, "object"))
                                      : json_sprintf("pools of thread %u", thread_number());
    json_t *entry = json_pack(
        "{so ss ss s{so} sf si si sO}", "name", *phase == 'n' ? json_string(happening->name) : json_incref(span), "cat",
        happening->subject ? "object" : "pool", "ph", phase, "id2", "local", span, "ts",
        (double)number_of(event, "time") / 1000, "pid", this_process.id, "tid", thread_number(), "args", event);
    say(",\n");
    say_json(entry);
    json_decref(entry);
}

static const char *colour_of(const Happening *happening) {
    if (!happening->subject) return FAINT;
    if (starts_with(happening->name, "weak")) return NOTABLE;
    return happening->begins ? GOOD : happening->ends ? ALARM : "";
}

static void say_as_text(const Happening *happening, const json_t *site) {
    enum { OBJECT_WIDTH = 18 };
    static bool has_heading;
    if (!has_heading)
        say(STRONG "%-7s %-14s %-*s %5s  %s" PLAIN "\n", "thread", "event", OBJECT_WIDTH, "object", "count", "where");
    has_heading = true;

    const Subject *subject = happening->subject;
    char thread[32], count[32] = "";
    snprintf(thread, sizeof thread, this_process.is_child ? "%u@%d" : "%u", thread_number(), this_process.id);
    if (happening->count != NO_COUNT) snprintf(count, sizeof count, "%zu", happening->count);
    char *object = subject           ? format("%s#%zu", subject->class_name, subject->serial)
                   : happening->ends ? format("%zu to release", happening->entries)
                                     : NULL;
    say("%-7s %s%-14s" PLAIN " ", thread, colour_of(happening), happening->name);
    say_padded(object ? object : "", OBJECT_WIDTH);
    say(" %5s  ", count);
    say_frame(site);
    say("\n");
    free(object);
}

bool is_library_housekeeping(Stack stack) {
    const Frame *site = stack_site(stack);
    if (!site || site->origin != ORIGIN_PROGRAM) return true;
    const Frame *called = stack_top(stack);
    return called->origin == ORIGIN_LIBRARY && called->function && ends_with(called->function, " initialize]");
}

// Not the one that the runtime puts around +load, nor with a filter any that a library uses.
static bool is_pool_of_interest(Stack stack) {
    if (json_array_size(settings.classes) == 0) return !is_library_housekeeping(stack);
    const Frame *frame = stack_top(stack);
    return frame && frame->origin == ORIGIN_PROGRAM;
}

void tell(const Happening *happening) {
    Stack stack = stack_here(TOP_OF_STACK);
    if (!happening->subject && !is_pool_of_interest(stack)) return;
    json_t *site = frame_json(stack_site(stack));
    if (settings.format == FORMAT_TEXT) {
        say_as_text(happening, site);
    } else {
        json_t *event = event_json(happening, site);
        if (settings.format == FORMAT_CHROME) {
            say_for_chrome(happening, event);
        } else {
            say_json(event);
            say("\n");
        }
        json_decref(event);
    }
    json_decref(site);
    send_output();
}

void tell_ending(const Ending *ending) {
    if (!ending->signal || settings.format == FORMAT_CHROME) return;
    if (settings.format == FORMAT_TEXT) {
        say_signal(signal_json(ending));
    } else {
        json_t *event = event_json(&(Happening){"signal", .count = NO_COUNT}, frame_json(stack_site(ending->stack)));
        json_object_set_new(event, "signal", signal_json(ending));
        say_json(event);
        say("\n");
    }
    send_output();
}

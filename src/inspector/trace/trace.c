// `holdfast trace`: decides which events to tell, and of which object.
#include "common/map.h"
#include "inspector/base/exclusive.h"
#include "inspector/base/settings.h"
#include "inspector/base/shadow.h"
#include "inspector/tool.h"
#include "inspector/trace/formats.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Subject subject;
    bool has_weak_references; // which keep this record for good, so that a late load can still name the object
    bool is_hidden;           // A library made it for itself, and the program has not touched it yet.
} Record;

// Both lead to the Record that was last stored. A weak variable's value finds it after a copy, and
// the address does after the value has been overwritten.
static Map by_weak_value, by_weak_address;

static bool matches(Class cls, const char *name) {
    if (is_block_class(cls)) return strcmp(name, "block") == 0;
    while (cls && strcmp(class_getName(cls), name) != 0) cls = class_getSuperclass(cls);
    return cls;
}

static bool is_followed(Class cls) {
    static Map matched;
    bool followed = json_array_size(settings.classes) == 0;
    for (size_t i = 0; i < json_array_size(settings.classes); i++) {
        const char *name = json_string_value(json_array_get(settings.classes, i));
        if (!matches(cls, name)) continue;
        followed = true;
        void **seen = map_slot(&matched, i);
        if (!*seen) journal(json_pack("{ss}", "matched", name));
        *seen = cls;
    }
    return followed;
}

// Foundation makes dozens of objects as it sets itself up, and more on its own threads.
static bool is_private_to_a_library(Class cls) {
    if (json_array_size(settings.classes) > 0) return false;
    if (!is_block_class(cls) && image_origin((uintptr_t)cls) == ORIGIN_PROGRAM) return false;
    return is_library_housekeeping(stack_here(TOP_OF_STACK));
}

static void reveal(Record *record) {
    static Map last_serials;
    void **serial = map_slot(&last_serials, (uintptr_t)record->subject.class_name);
    *serial = (void *)((uintptr_t)*serial + 1);
    record->subject.serial = (uintptr_t)*serial;
    record->is_hidden = false;
}

static void follow(id object) {
    Class cls = object_getClass(object);
    if (!is_followed(cls)) return;
    Record *record = allocated(malloc(sizeof *record));
    *record = (Record){.subject = {.class_name = public_name(cls), .address = object}, .is_hidden = true};
    if (!is_private_to_a_library(cls)) reveal(record);
    *shadow_of(object) = mark(MARK_RECORD, (uintptr_t)record);
}

static void tell_about(Record *record, Happening happening) {
    if (!record) return;
    if (record->is_hidden) {
        const Frame *caller = stack_top(stack_here(TOP_OF_STACK));
        if (!caller || caller->origin != ORIGIN_PROGRAM) return;
        reveal(record);
    }
    happening.subject = &record->subject;
    tell(&happening);
}

static void tell_weak_store(Record *record, id object, const void *variable) {
    uintptr_t value = *(const uintptr_t *)variable;
    Happening happening = {.name = "weak store", .count = NO_COUNT, .variable = variable};
    if (record) {
        record->has_weak_references = true;
        *map_slot(&by_weak_value, value) = record;
        happening.count = runtime->count(object);
    } else if (!object && value) {
        record = map_find(&by_weak_value, value);
        happening.name = "weak copy";
    }
    Record *previous = map_find(&by_weak_address, (uintptr_t)variable);
    if (record || previous) *map_slot(&by_weak_address, (uintptr_t)variable) = record;
    if (!record) happening.name = "weak drop";
    tell_about(record ? record : previous, happening);
}

static void tell_event(HfEvent event, id object, const void *address, size_t number) {
    if (event == HF_EVENT_ALLOC) follow(object);
    Record *record = record_of(object);
    size_t count = record ? runtime->count(object) : NO_COUNT;
    switch (event) {
    case HF_EVENT_ALLOC: tell_about(record, (Happening){"alloc", .count = 1, .begins = true}); break;
    case HF_EVENT_RETAIN: tell_about(record, (Happening){"retain", .count = number}); break;
    case HF_EVENT_RELEASE: tell_about(record, (Happening){"release", .count = number}); break;
    case HF_EVENT_OVER_RELEASE: tell_about(record, (Happening){"over-release", .count = 0}); break;
    case HF_EVENT_AUTORELEASE: tell_about(record, (Happening){"autorelease", .count = count}); break;
    case HF_EVENT_RETURN: tell_about(record, (Happening){"return", .count = count}); break;
    case HF_EVENT_HAND_OVER: tell_about(record, (Happening){"hand-over", .count = count}); break;
    case HF_EVENT_DEALLOC: tell_about(record, (Happening){"dealloc", .count = 0, .ends = true}); break;
    case HF_EVENT_WEAK_CLEAR:
        if (record && record->has_weak_references) tell_about(record, (Happening){"weak clear", .count = 0});
        break;
    case HF_EVENT_WEAK_STORE: tell_weak_store(record, object, address); break;
    case HF_EVENT_WEAK_LOAD:
        if (!object) record = map_find(&by_weak_address, (uintptr_t)address);
        tell_about(record, (Happening){object ? "weak load" : "weak load nil", .count = count, .variable = address});
        break;
    case HF_EVENT_POOL_PUSH: tell(&(Happening){"pool push", .count = NO_COUNT, .begins = true}); break;
    case HF_EVENT_POOL_POP: tell(&(Happening){"pool pop", .count = NO_COUNT, .ends = true, .entries = number}); break;
    default: break;
    }
}

static void on_event(HfEvent event, id object, const void *address, size_t number) {
    // With a filter, most events are of no interest.
    if (event != HF_EVENT_ALLOC && event != HF_EVENT_WEAK_STORE && object && !record_of(object)) return;
    exclusive_enter();
    tell_event(event, object, address, number);
    exclusive_leave();
}

static bool on_keep(id object, size_t count) {
    (void)count;
    Record *record = record_of(object);
    if (!record) return false;
    *shadow_of(object) = 0;
    if (!record->has_weak_references) free(record);
    return false;
}

const Tool trace_tool = {"trace", on_event, on_keep, tell_ending};

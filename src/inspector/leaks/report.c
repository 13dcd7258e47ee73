#include "inspector/leaks/report.h"

#include "common/map.h"
#include "inspector/base/runtime.h"
#include "inspector/report/findings.h"

#include <string.h>

// What keeps a report within a few screens. JSON has every group.
enum { GROUPS_SHOWN = 10, HELD_SHOWN = 4, FRAMES_SHOWN = 4 };

uint64_t site_of_stack(uint32_t stack) {
    static Map known;
    void **slot = map_slot(&known, stack);
    if (!*slot) {
        const Frame *site = stack_site(stack);
        *slot = (void *)(site && site->file ? hash_text((uint64_t)site->line, site->file) : (uintptr_t)site | 1);
    }
    return (uintptr_t)*slot;
}

// Where it was allocated. For a block it is the literal, since a synthesised setter is what copies most of them.
static const Frame *node_site(const Node *node) {
    return node_is_block(node) ? frame_at(node_invoke(node)) : stack_site(node->allocated);
}

static const char *step_capture(const PathStep *step) {
    if (step->by_association || !node_is_block(step->node)) return NULL;
    return captured_name(node_invoke(step->node), step->offset);
}

static void add_step_details(json_t *json, const PathStep *step, const PathStep *previous, void *context) {
    (void)context;
    // A __block variable moves to the heap with the block before it.
    const Node *placed = step->node->kind == NODE_CELL && previous ? previous->node : step->node;
    json_object_set_new(json, "capture", json_text(step_capture(step)));
    json_object_set_new(json, "site", frame_json(node_site(placed)));
    json_object_set_new(json, "allocated", stack_json(step->node->allocated));
}

static bool defines_dealloc(Class cls) {
    unsigned count;
    Method *methods = class_copyMethodList(cls, &count);
    for (unsigned i = 0; i < count; i++)
        if (strcmp(sel_getName(method_getName(methods[i])), "dealloc") == 0) return true;
    return false;
}

// One of these broke the chain. A library's are named only if the program has none.
static json_t *suspect_deallocs(Class cls) {
    json_t *suspects = json_array();
    for (; cls; cls = class_getSuperclass(cls)) {
        bool is_unlikely = !class_getSuperclass(cls) || image_origin((uintptr_t)cls) != ORIGIN_PROGRAM;
        if (is_unlikely && json_array_size(suspects)) break;
        if (defines_dealloc(cls))
            json_array_append_new(suspects, json_text(format("-[%s dealloc]", class_getName(cls))));
    }
    return suspects;
}

static json_t *leak_json(const Group *group) {
    const Node *example = group->example;
    json_t *json = group_json(group, &(StepDetails){add_step_details, NULL});
    json_object_set_new(json, "site", frame_json(node_site(example)));
    json_object_set_new(json, "allocated", stack_json(example->allocated));
    if (group->cause == CAUSE_NO_SUPER_DEALLOC)
        json_object_set_new(json, "suspects", suspect_deallocs((Class)example->layout->address));
    return json;
}

void describe_leaks(json_t *report, const Groups *groups) {
    json_t *list = json_array();
    size_t objects = 0, bytes = 0;
    for (size_t i = 0; i < groups->count; i++) {
        json_array_append_new(list, leak_json(groups->items[i]));
        objects += groups->items[i]->objects;
        bytes += groups->items[i]->bytes;
    }
    json_object_update_new(
        report, json_pack("{sI sI so}", "objects", (json_int_t)objects, "bytes", (json_int_t)bytes, "groups", list));
}

static bool repeats_earlier_step(const json_t *steps, size_t index) {
    static const char *const shown[] = {"class", "site", "capture", "certain"};
    for (size_t earlier = 0; earlier < index; earlier++) {
        size_t same = 0;
        while (same < COUNT_OF(shown) && json_equal(json_object_get(json_array_get(steps, earlier), shown[same]),
                                                    json_object_get(json_array_get(steps, index), shown[same])))
            same++;
        if (same == COUNT_OF(shown)) return true;
    }
    return false;
}

static void say_step(const json_t *step, int width) {
    json_t *site = json_copy(json_object_get(step, "site"));
    const char *name = text_of(step, "class"), *function = text_of(site, "function");
    bool is_block = strcmp(name, "block") == 0;
    if ((is_block || strchr(name, ' ')) && function && starts_with(function, BLOCK_IN))
        json_object_set_new(site, "function", json_string(function + strlen(BLOCK_IN)));
    say("  ");
    say_padded(name, width);
    say("  %s in ", is_block ? "written" : "allocated");
    say_frame(site);
    if (text_of(step, "capture")) say(", captures %s", text_of(step, "capture"));
    if (json_is_false(json_object_get(step, "certain"))) say(FAINT ", assumed to retain the next" PLAIN);
    say("\n");
}

static const char *cycle_heading(const json_t *group) {
    long long instances = number_of(group, "instances");
    return instances == 1 ? "Retain cycle" : format("%lld retain cycles", instances);
}

static void say_steps(const json_t *group) {
    long long instances = number_of(group, "instances"), members = number_of(group, "members");
    const json_t *steps = json_object_get(group, "steps"), *step;
    size_t i;
    int width = 0;
    json_array_foreach(steps, i, step) {
        if (width < text_width(text_of(step, "class"))) width = text_width(text_of(step, "class"));
    }
    json_array_foreach(steps, i, step) {
        if (!repeats_earlier_step(steps, i)) say_step(step, width);
    }
    if (members != instances * number_of(group, "length"))
        say("  %lld objects hold one another in all; this is one path through them\n", members);
}

static void say_cycle(const json_t *group) {
    say(ALARM "%s:" PLAIN " " STRONG "%s" PLAIN "\n", cycle_heading(group), text_of(group, "path"));
    say_steps(group);
}

static void say_single(const json_t *group) {
    const json_t *suspects = json_object_get(group, "suspects"), *stack = json_object_get(group, "allocated");
    say(ALARM "%s:" PLAIN " " STRONG "%lld %s" PLAIN "\n", suspects ? "Missing [super dealloc]" : "Never released",
        number_of(group, "instances"), text_of(group, "class"));
    for (size_t i = 0; i < json_array_size(suspects); i++)
        say("%s%s%s", i ? " or " : "  ", json_string_value(json_array_get(suspects, i)),
            i + 1 == json_array_size(suspects) ? " never called super\n" : "");
    for (size_t i = 0; i < json_array_size(stack) && i < FRAMES_SHOWN; i++) {
        say(i ? "   called from " : "  allocated in ");
        say_frame(json_array_get(stack, i));
        say("\n");
    }
}

static void say_held(const json_t *group) {
    const json_t *held = json_object_get(group, "held");
    long long rest = number_of(group, "objects") - number_of(group, "members");
    for (size_t i = 0; i < json_array_size(held) && i < HELD_SHOWN; i++) {
        const json_t *tally = json_array_get(held, i);
        say("%s%lld %s", i ? ", " : "  also keeps alive ", number_of(tally, "count"), text_of(tally, "class"));
        rest -= number_of(tally, "count");
    }
    if (rest) say(" and %lld more", rest);
    if (json_array_size(held)) say("\n");
}

void journal_cycles(const Groups *groups) {
    for (size_t i = 0; i < groups->count; i++) {
        const Group *group = groups->items[i];
        if (group->cause != CAUSE_CYCLE || group->newest->period == 0) continue;
        const json_t *json = leak_json(group);
        say_steps(json);
        say_held(json);
        const char *summary = format("%s: %s", cycle_heading(json), text_of(json, "path"));
        journal_finding("cycle", summary, stack_json(group->newest->allocated), group->newest->period);
    }
}

void say_leaks(const json_t *report) {
    const json_t *groups = json_object_get(report, "groups"), *signal = json_object_get(report, "signal");
    long long objects = number_of(report, "objects");
    say_signal(signal);
    say_tool();
    if (!groups)
        say("could not search the heap: %s\n", text_of(report, "failure"));
    else if (objects)
        say("%lld object%s leaked (%lld bytes)\n", objects, plural(objects), number_of(report, "bytes"));
    else
        say(GOOD "no leaks" PLAIN "\n");
    bool shows_unreleased = false;
    for (size_t i = 0; i < json_array_size(groups) && i < GROUPS_SHOWN; i++) {
        const json_t *group = json_array_get(groups, i);
        shows_unreleased |= strcmp(text_of(group, "cause"), "unreleased") == 0;
        say("\n");
        (json_object_get(group, "path") ? say_cycle : say_single)(group);
        say_held(group);
        objects -= number_of(group, "objects");
    }
    long long unshown = (long long)json_array_size(groups) - GROUPS_SHOWN;
    if (unshown > 0)
        say("\n%lld more object%s in %lld smaller group%s; --json lists them all.\n", objects, plural(objects), unshown,
            plural(unshown));
    if (shows_unreleased)
        say("\nAn object is never released if a release or a __bridge_transfer is missing, or if an exception\n"
            "leaves ARC code that was built without -fobjc-arc-exceptions.\n");
}

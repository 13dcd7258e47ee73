#include "text.h"

#include "common/support.h"

#include <stdlib.h>
#include <string.h>

// What keeps a report within a screen or two. JSON has everything.
enum { CLASSES_SHOWN = 15, PATHS_SHOWN = 10, HOLDERS_SHOWN = 5, HELD_SHOWN = 4 };

// The width of the columns before a path, which its details are indented by.
enum { PATH_INDENT = 23 };

static const char *size_text(long long bytes) {
    static const char *const units[] = {"kB", "MB", "GB", "TB"};
    if (llabs(bytes) < 1000) return format("%lld B", bytes);
    double size = (double)bytes / 1000;
    size_t unit = 0;
    for (; (size >= 999.95 || size <= -999.95) && unit + 1 < COUNT_OF(units); unit++) size /= 1000;
    return format("%.1f %s", size, units[unit]);
}

static const char *size_change(long long bytes) { return format("%s%s", bytes < 0 ? "" : "+", size_text(bytes)); }

static void print_rest(const json_t *list, size_t shown, const char *noun) {
    if (json_array_size(list) > shown)
        printf("and %zu more %s; --json lists them all\n", json_array_size(list) - shown, noun);
}

static void print_headline(const json_t *report) {
    long long objects = number_of(report, "objects"), damaged = number_of(report, "damaged");
    printf("holdfast heap: %s (process %lld) has %lld object%s in %s", text_of(report, "program"),
           number_of(report, "process"), objects, plural(objects), size_text(number_of(report, "bytes")));
    const json_t *stopped = json_object_get(report, "stopped");
    if (json_is_number(stopped)) printf("; it was stopped for %.0f ms", 1000 * json_number_value(stopped));
    puts("");
    if (damaged) printf("%lld more could not be read: a thread was just making them, or memory is corrupt.\n", damaged);
    if (json_is_false(json_object_get(report, "malloc")))
        puts("Its malloc is not glibc's, so that memory is not counted, and some paths begin at (mapped memory).");
}

static void print_step_details(const json_t *path, int indent) {
    const json_t *steps = json_object_get(path, "steps");
    const char *assumed = NULL;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        const char *block = text_of(json_object_get(step, "site"), "function");
        if (block) printf("%*sthrough the %s\n", indent, "", block);
        if (json_is_false(json_object_get(step, "certain")))
            assumed = assumed ? format("%s, %s", assumed, text_of(step, "label")) : text_of(step, "label");
    }
    if (assumed) printf("%*sassumed to retain the next: %s\n", indent, "", assumed);
}

static void print_path(const char *count, const char *bytes, const json_t *path) {
    printf("%9s %11s  %s\n", count, bytes, text_of(path, "path"));
    print_step_details(path, PATH_INDENT);
    long long longer = number_of(path, "longer"), thread = number_of(json_object_get(path, "root"), "thread");
    if (longer) printf("%*s%lld by longer paths that repeat these steps\n", PATH_INDENT, "", longer);
    if (thread) printf("%*sfor example on thread %lld\n", PATH_INDENT, "", thread);
}

static void print_held(const json_t *holder, long long objects, int indent) {
    const json_t *held = json_object_get(holder, "held");
    if (!json_array_size(held)) return;
    printf("%*skeeps alive", indent, "");
    for (size_t i = 0; i < json_array_size(held) && i < HELD_SHOWN; i++) {
        const json_t *tally = json_array_get(held, i);
        printf("%s %lld %s", i ? "," : "", number_of(tally, "count"), text_of(tally, "class"));
        objects -= number_of(tally, "count");
    }
    if (objects) printf(" and %lld more", objects);
    puts("");
}

static const char *count_text(const json_t *object) { return format("%lld", number_of(object, "count")); }

static void print_classes(const json_t *classes) {
    printf("\n%9s %11s %11s  %s\n", "Count", "Own bytes", "Kept alive", "Class");
    for (size_t i = 0; i < json_array_size(classes) && i < CLASSES_SHOWN; i++) {
        const json_t *row = json_array_get(classes, i);
        printf("%9s %11s %11s  %s\n", count_text(row), size_text(number_of(row, "bytes")),
               size_text(number_of(row, "retained")), text_of(row, "class"));
    }
    print_rest(classes, CLASSES_SHOWN, "classes");
}

static void print_holders(const json_t *holders) {
    printf("\n%9s %11s  %s\n", "Count", "Kept alive", "Largest holders");
    for (size_t i = 0; i < json_array_size(holders) && i < HOLDERS_SHOWN; i++) {
        const json_t *holder = json_array_get(holders, i);
        print_path(count_text(holder), size_text(number_of(holder, "bytes")), holder);
        print_held(holder, number_of(holder, "objects"), PATH_INDENT);
    }
}

static void print_unreachable(const json_t *groups) {
    if (!json_array_size(groups)) {
        puts("\nNo unreachable cycles.");
        return;
    }
    printf("\n%9s %11s  %s\n", "Count", "Kept alive", "Unreachable");
    for (size_t i = 0; i < json_array_size(groups) && i < PATHS_SHOWN; i++) {
        const json_t *group = json_array_get(groups, i);
        printf("%9lld %11s  ", number_of(group, "instances"), size_text(number_of(group, "bytes")));
        if (text_of(group, "path"))
            printf("Retain cycle: %s\n", text_of(group, "path"));
        else if (strcmp(text_of(group, "cause"), "unreleased") == 0)
            printf("Never released: %s\n", text_of(group, "class"));
        else
            printf("Missing [super dealloc]: %s\n", text_of(group, "class"));
        print_step_details(group, PATH_INDENT);
        print_held(group, number_of(group, "objects") - number_of(group, "members"), PATH_INDENT);
    }
    print_rest(groups, PATHS_SHOWN, "groups");
}

static void print_reasons(const char *subject, const json_t *paths) {
    if (!json_array_size(paths)) {
        printf("\nNo instance of %s is alive.\n", subject);
        return;
    }
    bool is_one_object = starts_with(subject, "0x");
    printf("\n%9s %11s  What holds %s\n", is_one_object ? "Times" : "Count", is_one_object ? "" : "Kept alive",
           subject);
    for (size_t i = 0; i < json_array_size(paths) && i < PATHS_SHOWN; i++) {
        const json_t *path = json_array_get(paths, i);
        if (is_one_object) {
            print_path(format("%lld", number_of(path, "references")), "", path);
        } else {
            print_path(count_text(path), size_text(number_of(path, "bytes")), path);
            printf("%*ssuch as %s\n", PATH_INDENT, "", text_of(path, "address"));
        }
    }
    print_rest(paths, PATHS_SHOWN, "paths");
}

static void print_growth(const json_t *report, const json_t *since) {
    printf("Since %s: %+lld objects, %s\n", text_of(since, "file"), number_of(since, "objects"),
           size_change(number_of(since, "bytes")));
    if (strcmp(text_of(since, "program"), text_of(report, "program")) != 0)
        printf("That snapshot is of another program, %s.\n", text_of(since, "program"));
    const json_t *classes = json_object_get(since, "classes"), *paths = json_object_get(since, "paths");
    if (json_array_size(classes)) printf("\n%9s %11s  %s\n", "Count", "Own bytes", "Class");
    for (size_t i = 0; i < json_array_size(classes) && i < CLASSES_SHOWN; i++) {
        const json_t *row = json_array_get(classes, i);
        printf("%+9lld %11s  %s\n", number_of(row, "count"), size_change(number_of(row, "bytes")),
               text_of(row, "class"));
    }
    print_rest(classes, CLASSES_SHOWN, "classes");

    if (json_array_size(paths))
        printf("\n%9s %11s  %s\n", "Count", "Own bytes", "What holds the growth");
    else
        puts("\nNothing has grown.");
    for (size_t i = 0; i < json_array_size(paths) && i < PATHS_SHOWN; i++) {
        const json_t *path = json_array_get(paths, i);
        print_path(format("%+lld", number_of(path, "count")), size_change(number_of(path, "bytes")), path);
    }
    print_rest(paths, PATHS_SHOWN, "paths");
}

void print_report(const json_t *report) {
    print_headline(report);
    if (json_object_get(report, "classes")) {
        print_classes(json_object_get(report, "classes"));
        print_holders(json_object_get(report, "holders"));
        print_unreachable(json_object_get(report, "groups"));
    }
    if (json_object_get(report, "since")) print_growth(report, json_object_get(report, "since"));
    if (text_of(report, "why")) print_reasons(text_of(report, "why"), json_object_get(report, "paths"));
}

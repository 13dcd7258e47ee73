#include "drawing.h"

#include "common/json.h"
#include "common/support.h"
#include "paths.h"
#include "process.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// More would be unreadable, and slow to lay out.
enum { MOST_CYCLES = 10, MOST_PATHS = 5 };

static const char *format_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : "";
}

void drawing_check_path(const char *path) {
    if (!is_among(format_of(path), "svg png pdf dot"))
        fail("--graph needs a file name that ends in .svg, .png, .pdf or .dot, not '%s'", path);
}

// For an HTML-like label, in which Graphviz also expands backslash sequences.
static void write_escaped(FILE *dot, const char *text) {
    for (; *text; text++) {
        if (*text == '\\')
            fputs("\\\\", dot);
        else if (strchr("<>&\"", *text))
            fprintf(dot, "&#%d;", *text);
        else
            fputc((unsigned char)*text < ' ' ? '?' : *text, dot);
    }
}

static void write_object(FILE *dot, const json_t *step) {
    const json_t *site = json_object_get(step, "site");
    const char *name = text_of(step, "class"), *file = text_of(site, "file"), *function = text_of(site, "function");
    fprintf(dot, "[fillcolor=\"%s\" label=<<b>", is_among(name, "block") || strchr(name, ' ') ? "#fdf0d5" : "#e3eefa");
    write_escaped(dot, number_of(step, "repeat") > 1 ? format("%lld × %s", number_of(step, "repeat"), name) : name);
    fputs("</b>", dot);
    if (file || function) {
        fputs("<br/><font point-size=\"10\" color=\"#555555\">", dot);
        write_escaped(dot, file ? format("%s:%lld", basename(file), number_of(site, "line")) : function);
        fputs("</font>", dot);
    }
    fputs(">];\n", dot);
}

static void write_reference(FILE *dot, const json_t *step) {
    const char *label = text_of(step, "ivar") ? text_of(step, "ivar") : text_of(step, "capture");
    if (json_is_true(json_object_get(step, "association"))) label = "association";
    // The table's padding keeps the name off its arrow. Spaces would not, since SVG drops them.
    fprintf(dot, "[style=%s label=<<table border=\"0\" cellpadding=\"4\"><tr><td>",
            json_is_true(json_object_get(step, "certain")) ? "solid" : "dashed");
    write_escaped(dot, label ? label : "");
    fputs("</td></tr></table>>];\n", dot);
}

static void write_cycle(FILE *dot, const json_t *group, int number) {
    const json_t *steps = json_object_get(group, "steps");
    long long instances = number_of(group, "instances"), objects = number_of(group, "objects");
    size_t shown = json_array_size(steps), count = shown + (number_of(group, "omitted") > 0);
    fprintf(dot, "subgraph cluster%d {\nlabel=\"%lld cycle%s, %lld object%s leaked\";\n", number, instances,
            plural(instances), objects, plural(objects));
    for (size_t i = 0; i < shown; i++) {
        fprintf(dot, "n%d_%zu ", number, i);
        write_object(dot, json_array_get(steps, i));
        fprintf(dot, "n%d_%zu -> n%d_%zu ", number, i, number, (i + 1) % count);
        write_reference(dot, json_array_get(steps, i));
    }
    if (count > shown)
        fprintf(dot, "n%d_%zu [label=\"%lld more\" style=\"rounded,dashed\"];\nn%d_%zu -> n%d_0;\n", number, shown,
                number_of(group, "omitted"), number, shown, number);
    fputs("}\n", dot);
}

static void write_path(FILE *dot, const json_t *path, size_t number) {
    const json_t *steps = json_object_get(path, "steps");
    size_t shown = json_array_size(steps);
    fprintf(dot, "subgraph cluster_path%zu {\nlabel=\"\";\np%zu_root [fillcolor=\"#e2f0d9\" label=<", number, number);
    write_escaped(dot, text_of(json_object_get(path, "root"), "name"));
    fprintf(dot, ">];\np%zu_root -> p%zu_0;\n", number, number);
    for (size_t i = 0; i < shown; i++) {
        fprintf(dot, "p%zu_%zu ", number, i);
        write_object(dot, json_array_get(steps, i));
        fprintf(dot, "p%zu_%zu -> p%zu_%zu ", number, i, number, i + 1);
        write_reference(dot, json_array_get(steps, i));
    }
    if (number_of(path, "omitted")) {
        fprintf(dot, "p%zu_%zu [label=\"%lld more\" style=\"rounded,dashed\"];\n", number, shown,
                number_of(path, "omitted"));
        fprintf(dot, "p%zu_%zu -> p%zu_%zu;\n", number, shown, number, shown + 1);
        shown++;
    }
    fprintf(dot, "p%zu_%zu ", number, shown);
    write_object(dot,
                 json_pack("{ss sI}", "class", text_of(path, "class"), "repeat", (json_int_t)number_of(path, "count")));
    fputs("}\n", dot);
}

// `paths` may be null.
static void write_graph(FILE *dot, const json_t *journal, const json_t *paths) {
    fputs("digraph leaks {\n"
          "graph [fontname=Helvetica fontsize=12 style=rounded color=\"#bbbbbb\" pad=0.2 nodesep=0.4];\n"
          "node [fontname=Helvetica shape=box style=\"rounded,filled\" color=\"#666666\" margin=\"0.2,0.08\"];\n"
          "edge [fontname=Helvetica fontsize=11 color=\"#c0392b\" penwidth=1.4];\n",
          dot);
    for (size_t i = 0; i < json_array_size(paths) && i < MOST_PATHS; i++) write_path(dot, json_array_get(paths, i), i);
    int cycles = 0;
    for (size_t i = 0; i < json_array_size(journal); i++) {
        const json_t *groups = json_object_get(json_array_get(journal, i), "groups");
        for (size_t j = 0; j < json_array_size(groups); j++)
            if (text_of(json_array_get(groups, j), "path") && cycles++ < MOST_CYCLES)
                write_cycle(dot, json_array_get(groups, j), cycles);
    }
    if (cycles == 0 && !json_array_size(paths))
        fprintf(dot, "note [shape=plain style=solid label=\"No %s\"];\n", paths ? "paths" : "retain cycles");
    if (cycles > MOST_CYCLES)
        fprintf(dot, "note [shape=plain style=solid label=\"and %d more kinds of cycle\"];\n", cycles - MOST_CYCLES);
    fputs("}\n", dot);
}

static void copy_file(const char *from, const char *to) {
    size_t size;
    char *bytes = read_file(from, SIZE_MAX, &size);
    if (!bytes) fail("%s: %s", from, strerror(errno));
    FILE *file = fopen(to, "we");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) fail("%s: %s", to, strerror(errno));
    free(bytes);
}

static void draw(const json_t *journal, const json_t *paths, const char *path) {
    bool is_source = strcmp(format_of(path), "dot") == 0;
    const char *source = is_source ? path : temporary_path(".cycles.dot");
    FILE *dot = fopen(source, "we");
    if (dot) write_graph(dot, journal, paths);
    if (!dot || fclose(dot) != 0) fail("%s: %s", source, strerror(errno));
    if (is_source) return;

    // dot does not notice a write that fails.
    const char *picture = temporary_path(".picture");
    const char *const arguments[] = {"dot", format("-T%s", format_of(path)), format("-o%s", picture), source, NULL};
    int status = process_run(&(Process){.arguments = arguments});
    if (status < 0) fail("--graph needs Graphviz (apt install graphviz): cannot run dot: %s", strerror(errno));
    if (status != 0) fail("Graphviz could not draw %s", path);
    copy_file(picture, path);
}

void draw_cycles(const json_t *journal, const char *path) { draw(journal, NULL, path); }

void draw_heap(const json_t *report, const char *path) {
    const json_t *paths = json_object_get(report, "paths");
    if (!paths) paths = json_object_get(json_object_get(report, "since"), "paths");
    if (!paths) paths = json_object_get(report, "holders");
    draw(json_pack("[O]", report), paths, path);
}

#include "report.h"

#include "common/json.h"
#include "common/support.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char *const fate_names[] = {"kept", "removed", "merged", "inlined", "added"};

typedef struct {
    const Call *call;
    unsigned line; // UINT_MAX if it belongs to no line of the file.
    size_t order;
} Row;

typedef struct {
    Row *next, *end;
} Rows;

static int compare_rows(const void *left_row, const void *right_row) {
    const Row *left = left_row, *right = right_row;
    if (left->line != right->line) return left->line < right->line ? -1 : 1;
    // A line's own calls come first, since the others stand under headings.
    if (!left->call->context != !right->call->context) return left->call->context ? 1 : -1;
    return left->order < right->order ? -1 : left->order > right->order;
}

static Rows sorted_rows(const Report *report) {
    size_t count = 0;
    for (const Call *call = report->calls; call; call = call->next) count++;
    Row *rows = allocate(count * sizeof *rows), *row = rows;
    for (const Call *call = report->calls; call; call = call->next, row++) {
        Position position = call->position;
        bool is_here = !position.file && position.line > 0 && position.line <= report->source->line_count;
        *row = (Row){call, is_here ? position.line : UINT_MAX, (size_t)(row - rows)};
    }
    qsort(rows, count, sizeof *rows, compare_rows);
    return (Rows){rows, rows + count};
}

static Rows take_rows(Rows *rows, unsigned line) {
    Row *first = rows->next;
    while (rows->next < rows->end && rows->next->line == line) rows->next++;
    return (Rows){first, rows->next};
}

// The line that the optimiser moved a call to, or 0.
static unsigned moved_to(const Call *call) {
    const Call *now = call->successor;
    bool has_moved = call->fate == FATE_KEPT && now && now->is_placed && now->position.line != call->position.line;
    return has_moved && !now->position.file ? now->position.line : 0;
}

typedef struct {
    FILE *stream;
    bool colour;
    int gutter;
} Page;

static void print_in(const Page *page, const char *style, const char *text) {
    if (page->colour)
        fprintf(page->stream, "\033[%sm%s\033[0m", style, text);
    else
        fputs(text, page->stream);
}

#define FAINT "2"
#define RED "31"
#define GREEN "32"
#define YELLOW "33"
#define CYAN "36"

static void print_remarks(const Page *page, const Remarks *remarks) {
    for (const Remark *each = remarks->first; each; each = each->next) {
        const char *share = "";
        if (each->call_count < remarks->call_count)
            share = format("%zu of these %zu ", each->call_count, remarks->call_count);
        const char *text = format(" {%s%s%s%s}", share, each->action, *each->detail ? ": " : "", each->detail);
        print_in(page, strcmp(each->action, "left") == 0 ? YELLOW : GREEN, text);
    }
}

static void print_call(const Page *page, const Call *call, const char *indent, int name_width) {
    const char *style = RED, *mark = "-";
    if (call->fate == FATE_KEPT) style = CYAN, mark = ">";
    if (call->fate == FATE_ADDED) style = GREEN, mark = "+";
    fprintf(page->stream, "%*s : %s", page->gutter, "", indent);
    print_in(page, style, format("%s %-*s", mark, name_width, call->entry->name));
    fprintf(page->stream, "  %s", call->words);
    if (call->is_exceptional) print_in(page, YELLOW, " [exception only]");
    if (call->fate == FATE_MERGED)
        print_in(page, FAINT, format(" [merged into %s]", call->successor->entry->name));
    else if (call->fate != FATE_KEPT)
        print_in(page, FAINT, format(" [%s]", fate_names[call->fate]));
    if (moved_to(call)) print_in(page, FAINT, format(" [moved to line %u]", moved_to(call)));
    if (call->remarks) print_remarks(page, call->remarks);
    fputc('\n', page->stream);
}

static const char *heading_of(const Row *row, const Row *first) {
    const Call *call = row->call;
    if (row->line == UINT_MAX && call->position.file)
        return format("in %s at %s:%u", call->function, call->position.file, call->position.line);
    if (call->context) return call->context;
    if (row->line != UINT_MAX && strcmp(call->function, first->call->function) == 0) return NULL;
    return strstr(call->function, "_block_invoke") ? "when the block runs" : format("in %s", call->function);
}

static void print_rows(const Page *page, Rows rows, const char *indent) {
    int width = 0;
    for (const Row *row = rows.next; row < rows.end; row++) {
        int length = (int)strlen(row->call->entry->name);
        if (length > width) width = length;
    }
    const char *previous = "", *deeper = format("%s  ", indent);
    for (const Row *row = rows.next; row < rows.end; row++) {
        const char *heading = heading_of(row, rows.next);
        if (heading && strcmp(heading, previous) != 0) {
            fprintf(page->stream, "%*s : %s", page->gutter, "", indent);
            print_in(page, FAINT, format("%s:", heading));
            fputc('\n', page->stream);
        }
        previous = heading ? heading : "";
        print_call(page, row->call, heading ? deeper : indent, width);
    }
}

static const char *indent_of(Span line) {
    enum { MAX_INDENT = 80 };
    const char *end = line.start;
    while (end < line.end && end - line.start < MAX_INDENT && (*end == ' ' || *end == '\t')) end++;
    return format("%.*s  ", (int)(end - line.start), line.start);
}

static void print_summary(const Report *report, FILE *stream) {
    size_t counts[COUNT_OF(fate_names)] = {0}, exceptional = 0;
    for (const Call *call = report->calls; call; call = call->next) {
        counts[call->fate]++;
        exceptional += call->is_exceptional && (call->fate == FATE_KEPT || call->fate == FATE_ADDED);
    }
    size_t total = counts[FATE_KEPT] + counts[FATE_ADDED];
    fprintf(stream, "\n%zu runtime call%s", total, plural((long long)total));
    if (exceptional) fprintf(stream, ", %zu only for exceptions", exceptional);
    if (report->optimisation) {
        fprintf(stream, "; %s removed %zu", report->optimisation, counts[FATE_REMOVED]);
        for (Fate fate = FATE_MERGED; fate <= FATE_ADDED; fate++)
            if (counts[fate]) fprintf(stream, ", %s %zu", fate_names[fate], counts[fate]);
    }
    fputs(".\n", stream);
}

static void print_remark_summary(const Report *report, FILE *stream) {
    Map *counted = map_by_address(), *totals = map_by_text();
    Words actions = {0};
    for (const Call *call = report->calls; call; call = call->next) {
        if (!call->remarks || map_get(counted, call->remarks)) continue;
        map_set(counted, call->remarks, call);
        for (const Remark *each = call->remarks->first; each; each = each->next) {
            size_t *total = map_get(totals, each->action);
            if (!total) {
                map_set(totals, each->action, total = allocate(sizeof *total));
                words_add(&actions, each->action);
            }
            *total += each->call_count;
        }
    }
    for (size_t index = 0; index < actions.count; index++) {
        const size_t *total = map_get(totals, actions.items[index]);
        fprintf(stream, "%s %zu %s", index ? "," : "Holdfast's optimiser:", *total, actions.items[index]);
    }
    if (actions.count) fputs(".\n", stream);
    free((void *)actions.items);
}

static void print_report(const Report *report, FILE *stream, bool colour) {
    const Source *source = report->source;
    Page page = {stream, colour, snprintf(NULL, 0, "%u", source->line_count)};
    Rows rows = sorted_rows(report);
    for (unsigned number = 1; number <= source->line_count; number++) {
        Span line = source->lines[number - 1];
        fprintf(stream, "%*u |%s", page.gutter, number, line.start < line.end ? " " : "");
        fwrite(line.start, 1, (size_t)(line.end - line.start), stream);
        fputc('\n', stream);
        print_rows(&page, take_rows(&rows, number), indent_of(line));
    }
    if (rows.next < rows.end) fputs("\nIn code from elsewhere:\n", stream);
    print_rows(&page, rows, "");
    print_summary(report, stream);
    print_remark_summary(report, stream);
}

void report_text(const Report *reports, size_t count, FILE *stream, bool colour) {
    for (size_t i = 0; i < count; i++) {
        if (count > 1) fprintf(stream, "%s==> %s <==\n", i ? "\n" : "", reports[i].source->path);
        print_report(&reports[i], stream, colour);
    }
}

static json_t *remarks_to_json(const Remarks *remarks) {
    json_t *list = json_array();
    for (const Remark *each = remarks->first; each; each = each->next) {
        json_t *detail = json_text(*each->detail ? each->detail : NULL);
        json_array_append_new(
            list, allocated(json_pack("{ss so sI sI}", "action", each->action, "detail", detail, "calls",
                                      (json_int_t)each->call_count, "of", (json_int_t)remarks->call_count)));
    }
    return list;
}

static json_t *calls_to_json(Rows rows) {
    json_t *list = json_array();
    for (const Row *row = rows.next; row < rows.end; row++) {
        const Call *call = row->call;
        json_t *object = allocated(json_pack("{ss so so so so sI sb ss}", "call", call->entry->name, "meaning",
                                             json_text(call->words), "function", json_text(call->function), "subject",
                                             json_text(call->subject), "context", json_text(call->context), "column",
                                             (json_int_t)call->position.column, "exception_only", call->is_exceptional,
                                             "fate", fate_names[call->fate]));
        if (call->fate == FATE_MERGED)
            json_object_set_new(object, "merged_into", json_string(call->successor->entry->name));
        if (moved_to(call)) json_object_set_new(object, "moved_to_line", json_integer(moved_to(call)));
        if (call->remarks) json_object_set_new(object, "remarks", remarks_to_json(call->remarks));
        if (row->line == UINT_MAX && call->position.file) {
            json_object_set_new(object, "file", json_text(call->position.file));
            json_object_set_new(object, "line", json_integer(call->position.line));
        }
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *report_to_json(const Report *report) {
    const Source *source = report->source;
    Rows rows = sorted_rows(report);
    json_t *lines = json_array();
    for (unsigned number = 1; number <= source->line_count; number++) {
        Span line = source->lines[number - 1];
        json_array_append_new(lines,
                              allocated(json_pack("{sI so so}", "line", (json_int_t)number, "text",
                                                  json_text(format("%.*s", (int)(line.end - line.start), line.start)),
                                                  "calls", calls_to_json(take_rows(&rows, number)))));
    }
    return allocated(json_pack("{so ss so so so}", "file", json_text(source->path), "abi", report->abi, "optimisation",
                               json_text(report->optimisation), "lines", lines, "elsewhere", calls_to_json(rows)));
}

void report_json(const Report *reports, size_t count, FILE *stream) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, report_to_json(&reports[i]));
    json_dumpf(count == 1 ? json_array_get(list, 0) : list, stream, JSON_INDENT(2));
    fputc('\n', stream);
    json_decref(list);
}

#include "source.h"

#include "map.h"

#include <ctype.h>
#include <string.h>

bool span_skip(Span *span, const char *prefix) {
    size_t length = strlen(prefix);
    if ((size_t)(span->end - span->start) < length || memcmp(span->start, prefix, length) != 0) return false;
    span->start += length;
    return true;
}

static Span take_line(Span *text) {
    Span line = {text->start, text->start};
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r') line.end++;
    text->start = line.end;
    span_skip(text, "\r");
    span_skip(text, "\n");
    return line;
}

Source source_from_text(const char *path, const char *text, size_t size) {
    Span all = {text, text + size};
    span_skip(&all, "\xEF\xBB\xBF");
    Source source = {.path = path, .mark_size = (unsigned)(all.start - text)};
    for (Span rest = all; rest.start < rest.end; take_line(&rest)) source.line_count++;
    source.lines = allocate(source.line_count * sizeof *source.lines);
    for (unsigned i = 0; i < source.line_count; i++) source.lines[i] = take_line(&all);
    return source;
}

Span source_at(const Source *source, unsigned line, unsigned column) {
    static const char nothing[] = "";
    if (line == 0 || line > source->line_count || column == 0) return (Span){nothing, nothing};
    Span span = source->lines[line - 1];
    span.start = column - 1 < (size_t)(span.end - span.start) ? span.start + column - 1 : span.end;
    return span;
}

static void skip_blanks(Span *span) {
    while (span_skip(span, " ") || span_skip(span, "\t")) continue;
}

unsigned source_find_line_directive(const Source *source) {
    for (unsigned i = 0; i < source->line_count; i++) {
        Span line = source->lines[i];
        skip_blanks(&line);
        if (!span_skip(&line, "#")) continue;
        skip_blanks(&line);
        if (!span_skip(&line, "line")) continue;
        skip_blanks(&line);
        if (line.start < line.end && isdigit((unsigned char)*line.start)) return i + 1;
    }
    return 0;
}

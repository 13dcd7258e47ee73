// The user's file, in the lines and columns that clang counts.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A piece of one line.
typedef struct {
    const char *start, *end;
} Span;

// Removes `prefix` from the start of the span, if it is there.
bool span_skip(Span *span, const char *prefix);

typedef struct {
    const char *path;
    Span *lines; // Without their endings. The first is lines[0].
    unsigned line_count;
    unsigned mark_size; // Of the byte-order mark, which clang counts among the columns of the first line.
} Source;

// Borrows the text.
Source source_from_text(const char *path, const char *text, size_t size);

// The rest of the line from a position, both counted from 1; empty if there is no such position.
Span source_at(const Source *source, unsigned line, unsigned column);

// The first line that holds a #line directive, or 0.
unsigned source_find_line_directive(const Source *source);

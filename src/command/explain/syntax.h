// The lexical rules of LLVM's textual IR. Any bytes are accepted; what is malformed merely yields nothing.
#pragma once

#include <stdbool.h>

// A piece of one line.
typedef struct {
    const char *start, *end;
} Span;

Span span_trim(Span span);
bool span_is(Span span, const char *text);

// Removes `prefix` from the start of the span, if it is there.
bool span_skip(Span *span, const char *prefix);

// Removes and returns what precedes the first `separator` outside quotes and brackets. The separator is dropped.
Span span_split(Span *span, char separator);

// Removes everything up to the end of the next @global and returns its name, or null.
const char *span_next_global(Span *span);

// The text with its quotes removed and its escapes decoded.
const char *span_unquote(Span span);

// The value of an operand such as `ptr noundef %x`: "%x", "@global", "!7", "null" or a number. For a constant
// expression, it is the global inside.
const char *span_value(Span operand);

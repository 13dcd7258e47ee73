#include "syntax.h"

#include "arena.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

Span span_trim(Span span) {
    while (span.start < span.end && *span.start == ' ') span.start++;
    while (span.start < span.end && span.end[-1] == ' ') span.end--;
    return span;
}

bool span_skip(Span *span, const char *prefix) {
    size_t length = strlen(prefix);
    if ((size_t)(span->end - span->start) < length || memcmp(span->start, prefix, length) != 0) return false;
    span->start += length;
    return true;
}

bool span_is(Span span, const char *text) { return span_skip(&span, text) && span.start == span.end; }

// Steps over a character or a quoted string. A quote inside a string is always written as \22.
static const char *step(const char *position, const char *end) {
    if (*position != '"') return position + 1;
    const char *closing = memchr(position + 1, '"', (size_t)(end - position - 1));
    return closing ? closing + 1 : end;
}

Span span_split(Span *span, char separator) {
    const char *position = span->start;
    for (size_t depth = 0; position < span->end; position = step(position, span->end)) {
        char each = *position;
        if (depth == 0 && each == separator) break;
        if (each == '(' || each == '[' || each == '{' || each == '<') depth++;
        if (depth > 0 && (each == ')' || each == ']' || each == '}' || each == '>')) depth--;
    }
    Span first = span_trim((Span){span->start, position});
    *span = span_trim((Span){position + (position < span->end), span->end});
    return first;
}

static bool is_in_name(char each) { return isalnum((unsigned char)each) || (each && strchr("\"-$._", each)); }

const char *span_next_global(Span *span) {
    while (span->start < span->end && *span->start != '@') span->start = step(span->start, span->end);
    if (span->start == span->end) return NULL;
    const char *name = span->start++;
    while (span->start < span->end && is_in_name(*span->start)) span->start = step(span->start, span->end);
    return span_unquote((Span){name, span->start});
}

const char *span_unquote(Span span) {
    enum { HEXADECIMAL = 16 };
    char *text = arena_copy(span.start, span.end), *to = text;
    for (const char *from = text; *from; from++) {
        if (from[0] == '\\' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *to++ = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, HEXADECIMAL);
            from += 2;
        } else if (*from != '"') {
            from += from[0] == '\\' && from[1] == '\\';
            *to++ = *from;
        }
    }
    *to = '\0';
    return text;
}

const char *span_value(Span operand) {
    if (operand.start < operand.end && operand.end[-1] == ')') return span_next_global(&operand);
    Span word = operand;
    while (operand.start < operand.end) word = span_split(&operand, ' ');
    return span_unquote(word);
}

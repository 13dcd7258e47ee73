#include "format.h"
#include "decimal.h"
#include "values.h"
#import <Foundation/NSValue.h>
#include <math.h>

enum { most_directives = 24, largest_count = 200, unspecified = -1, default_precision = 6 };

typedef struct {
    size_t start, end; // in the format
    int width, precision;
    int conversion;
    bool pads_right, pads_with_zeros, is_long;
} Directive;

// Reading the format.

HF_INLINE unichar peek(HfText format, size_t index) { return index < format.length ? hf_text_at(format, index) : 0; }

// Reads a width or a precision. It stops within one that is too large, whose next digit is then no conversion.
HF_INLINE int read_count(HfText format, size_t *index) {
    int count = 0;
    for (unichar unit; (unit = peek(format, *index)) >= '0' && unit <= '9' && count < largest_count; ++*index)
        count = count * 10 + (unit - '0');
    return count;
}

HF_INLINE bool is_supported(const Directive *directive) {
    bool has_precision = directive->precision != unspecified;
    switch (directive->conversion) {
    case 'f':
    case 'g': return true;
    case 'd':
    case 'i':
    case 'u':
    case 'x':
    case 'X': return !has_precision;
    case '@':
    case 's':
    case 'c':
    case 'C': return !has_precision && !directive->is_long && !directive->pads_with_zeros;
    case '%': return directive->end - directive->start == 2;
    default: return false;
    }
}

HF_INLINE bool read_directive(HfText format, size_t start, Directive *directive) {
    *directive = (Directive){.start = start, .precision = unspecified};
    size_t index = start + 1;
    directive->pads_right = peek(format, index) == '-';
    directive->pads_with_zeros = peek(format, index) == '0';
    index += directive->pads_right;
    directive->width = read_count(format, &index);
    if (peek(format, index) == '.') {
        index++;
        directive->precision = read_count(format, &index);
    }
    unichar size = peek(format, index);
    directive->is_long = size == 'l' || size == 'z';
    index += directive->is_long;
    if (size == 'l' && peek(format, index) == 'l' && peek(format, index + 1) != 'f' && peek(format, index + 1) != 'g')
        index++;
    directive->conversion = peek(format, index);
    directive->end = index + 1;
    return is_supported(directive);
}

// Writing the arguments.

static void append_padding(HfBuilder *result, unichar filler, size_t count) {
    for (size_t i = 0; i < count; i++) hf_append_unit(result, filler);
}

static void append_padded(HfBuilder *result, const Directive *directive, HfText text) {
    if (directive->width == 0) {
        hf_append(result, text);
        return;
    }
    size_t padding = (size_t)directive->width > text.length ? (size_t)directive->width - text.length : 0;
    if (directive->pads_with_zeros && hf_text_at(text, 0) == '-') {
        hf_append_unit(result, '-');
        text = hf_text_slice(text, 1, text.length - 1);
    }
    if (!directive->pads_right) append_padding(result, directive->pads_with_zeros ? '0' : ' ', padding);
    hf_append(result, text);
    if (directive->pads_right) append_padding(result, ' ', padding);
}

static void append_character(HfBuilder *result, const Directive *directive, unichar unit) {
    if (directive->width == 0)
        hf_append_unit(result, unit);
    else
        append_padded(result, directive, (HfText){&unit, 1, true});
}

static void append_string(HfBuilder *result, const Directive *directive, NSString *string) {
    HF_BUILDER(copy);
    hf_append_string(&copy, string ?: @"(null)");
    append_padded(result, directive, hf_built(&copy));
}

static void append_object(HfBuilder *result, const Directive *directive, id object) {
    HfText text;
    uint64_t room;
    if (hf_view(object, &text, &room)) {
        append_padded(result, directive, text);
    } else if (hf_tag(object) == HF_TAG_INTEGER) {
        char digits[HF_NUMBER_SIZE];
        size_t length = hf_write_signed(digits, (intptr_t)object >> HF_TAG_BITS);
        append_padded(result, directive, (HfText){digits, length, false});
    } else {
        bool takes_locale = [object respondsToSelector:@selector(descriptionWithLocale:)];
        append_string(result, directive, takes_locale ? [object descriptionWithLocale:nil] : [object description]);
    }
}

// This and the next pass a rare argument to Base's general code, by a format with positions, which hf_format declines.
static void append_c_string(HfBuilder *result, const Directive *directive, const char *bytes) {
    HfText text = {bytes, bytes ? strlen(bytes) : 0, false};
    if (bytes && hf_text_is_ascii(text))
        append_padded(result, directive, text);
    else
        append_string(result, directive, [NSString stringWithFormat:@"%1$s", bytes]);
}

static void append_real(HfBuilder *result, Directive directive, double value) {
    char digits[HF_NUMBER_SIZE];
    int precision = directive.precision == unspecified ? default_precision : directive.precision;
    bool is_fixed = directive.conversion == 'f';
    size_t length = is_fixed ? hf_write_fixed(digits, value, precision) : hf_write_general(digits, value, precision);
    if (length > 0) {
        append_padded(result, &directive, (HfText){digits, length, false});
        return;
    }
    if (!isfinite(value)) directive.pads_with_zeros = false;
    append_string(result, &directive,
                  [NSString stringWithFormat:is_fixed ? @"%2$.*1$f" : @"%2$.*1$g", precision, value]);
}

static size_t write_hexadecimal(char *text, unsigned long long value, const char *alphabet) {
    size_t length = value ? (size_t)(64 - __builtin_clzll(value) + 3) / 4 : 1;
    for (size_t i = length; i > 0; value >>= 4) text[--i] = alphabet[value & 15];
    return length;
}

static void append_integer(HfBuilder *result, const Directive *directive, unsigned long long bits) {
    char digits[HF_NUMBER_SIZE];
    size_t length;
    switch (directive->conversion) {
    case 'u': length = hf_write_unsigned(digits, bits); break;
    case 'x': length = write_hexadecimal(digits, bits, "0123456789abcdef"); break;
    case 'X': length = write_hexadecimal(digits, bits, "0123456789ABCDEF"); break;
    default: length = hf_write_signed(digits, directive->is_long ? (long long)bits : (int)bits);
    }
    append_padded(result, directive, (HfText){digits, length, false});
}

static void append_argument(HfBuilder *result, const Directive *directive, va_list *arguments) {
    switch (directive->conversion) {
    case '%': hf_append_unit(result, '%'); break;
    case '@': append_object(result, directive, va_arg(*arguments, id)); break;
    case 's': append_c_string(result, directive, va_arg(*arguments, const char *)); break;
    case 'c': append_character(result, directive, (uint8_t)va_arg(*arguments, int)); break;
    case 'C': append_character(result, directive, (unichar)va_arg(*arguments, int)); break;
    case 'f':
    case 'g': append_real(result, *directive, va_arg(*arguments, double)); break;
    default:
        if (directive->is_long)
            append_integer(result, directive, va_arg(*arguments, unsigned long long));
        else
            append_integer(result, directive, va_arg(*arguments, unsigned));
    }
}

bool hf_format(HfBuilder *result, id format, va_list arguments) {
    HfText text;
    uint64_t room;
    // A -description could change a mutable format while it is in use.
    if (hf_isa(format) == hf_classes.mutable_string || !hf_view(format, &text, &room)) return false;
    Directive directives[most_directives];
    size_t count = 0;
    for (size_t index = 0; index < text.length; index++) {
        unichar unit = hf_text_at(text, index);
        if (unit == 0) return false;
        if (unit != '%') continue;
        if (count == most_directives || !read_directive(text, index, &directives[count])) return false;
        index = directives[count++].end - 1;
    }

    va_list remaining;
    va_copy(remaining, arguments);
    size_t copied = 0;
    for (const Directive *directive = directives; directive < directives + count; directive++) {
        if (directive->start > copied) hf_append(result, hf_text_slice(text, copied, directive->start - copied));
        append_argument(result, directive, &remaining);
        copied = directive->end;
    }
    va_end(remaining);
    if (text.length > copied) hf_append(result, hf_text_slice(text, copied, text.length - copied));
    return true;
}

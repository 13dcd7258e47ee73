// Arguments may be numbered, and a va_list can only be read in order and by type. So a format is walked twice: once to
// learn the types, and once, after the arguments are fetched, to print. libc prints the numbers.
#include "format.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

typedef enum { TYPE_NONE, TYPE_INT, TYPE_LONG, TYPE_DOUBLE, TYPE_LONG_DOUBLE, TYPE_POINTER } Type;

typedef struct {
    Type type;
    union {
        long integer;
        double real;
        long double long_real;
        void *pointer;
    };
} Argument;

static const char FLAGS[] = "-+ #0'I";
enum { LEFT_ALIGNED = 1 };

// `argument` counts from 1; when it is 0, `value` stands in the format itself.
typedef struct {
    size_t argument;
    int value;
} Amount;

typedef struct {
    size_t start;
    unsigned flags; // a bit for each of FLAGS
    Amount width, precision;
    size_t integer_size;
    bool is_long_double;
    char letter; // 0 if it is not a conversion that we know
    size_t argument;
} Conversion;

typedef struct {
    const HfText *format;
    size_t position;
    size_t arguments_taken;
    const char *fault;
} Scanner;

// The next unit if it is ASCII, and otherwise 0.
static char peek(const Scanner *scanner) {
    uint16_t unit = scanner->position < scanner->format->length ? scanner->format->units[scanner->position] : 0;
    return (char)(unit < 0x80 ? unit : 0);
}

// Once inlined, this is a few comparisons with constants, where strchr would be a call.
static inline __attribute__((always_inline)) bool is_one_of(char letter, const char *choices) {
    size_t count = strlen(choices);
#pragma GCC unroll 32
    for (size_t i = 0; i < count; i++)
        if (letter == choices[i]) return true;
    return false;
}

static inline __attribute__((always_inline)) char take_one_of(Scanner *scanner, const char *choices) {
    char next = peek(scanner);
    if (!is_one_of(next, choices)) return 0;
    scanner->position++;
    return next;
}

static int take_number(Scanner *scanner) {
    int number = 0;
    for (char digit; (digit = take_one_of(scanner, "0123456789"));) {
        if (__builtin_mul_overflow(number, 10, &number) || __builtin_add_overflow(number, digit - '0', &number)) {
            scanner->fault = "a number in it is too large";
            return 0;
        }
    }
    return number;
}

// Takes `N$`, or nothing and then returns 0.
static size_t take_argument_number(Scanner *scanner) {
    size_t start = scanner->position;
    int number = take_number(scanner);
    if (number && take_one_of(scanner, "$")) return (size_t)number;
    scanner->position = start;
    return 0;
}

static Amount take_amount(Scanner *scanner) {
    if (!take_one_of(scanner, "*")) return (Amount){.value = take_number(scanner)};
    size_t number = take_argument_number(scanner);
    return (Amount){.argument = number ? number : ++scanner->arguments_taken};
}

static void take_size(Scanner *scanner, Conversion *conversion) {
    char modifier = take_one_of(scanner, "hlqLjzZt");
    bool is_long_long = modifier == 'l' && take_one_of(scanner, "l");
    conversion->is_long_double = modifier == 'L' || is_long_long;
    if (modifier == 'h')
        conversion->integer_size = take_one_of(scanner, "h") ? sizeof(char) : sizeof(short);
    else
        conversion->integer_size = modifier ? sizeof(long) : sizeof(int);
}

static Type type_of(const Conversion *conversion) {
    char letter = conversion->letter;
    if (!letter || letter == '%' || letter == 'm') return TYPE_NONE;
    if (letter == 'c' || letter == 'C') return TYPE_INT;
    if (is_one_of(letter, "sSpn@")) return TYPE_POINTER;
    if (is_one_of(letter, "aAeEfFgG")) return conversion->is_long_double ? TYPE_LONG_DOUBLE : TYPE_DOUBLE;
    return conversion->integer_size == sizeof(long) ? TYPE_LONG : TYPE_INT;
}

// Returns false at the end of the format, where `conversion->start` is then.
static bool take_conversion(Scanner *scanner, Conversion *conversion) {
    while (scanner->position < scanner->format->length && peek(scanner) != '%') scanner->position++;
    *conversion = (Conversion){.start = scanner->position, .precision.value = -1};
    if (!take_one_of(scanner, "%")) return false;

    size_t number = take_argument_number(scanner);
    for (char flag; (flag = take_one_of(scanner, FLAGS));) conversion->flags |= 1U << (strchr(FLAGS, flag) - FLAGS);
    conversion->width = take_amount(scanner);
    if (take_one_of(scanner, ".")) conversion->precision = take_amount(scanner);
    take_size(scanner, conversion);
    conversion->letter = take_one_of(scanner, "%@aAbBcCdeEfFgGimnopsSuxX");
    if (type_of(conversion) != TYPE_NONE) conversion->argument = number ? number : ++scanner->arguments_taken;
    return true;
}

typedef struct {
    Argument *items; // the first is a placeholder, for conversions that take no argument
    size_t count;    // without that one
    size_t limit;
} Arguments;

static void free_arguments(Arguments *arguments) { free(arguments->items); }

static const char *expect(Arguments *arguments, size_t number, Type type) {
    if (!number) return NULL;
    if (number > arguments->limit) return "it skips a numbered argument";
    if (number > arguments->count) arguments->count = number;
    Type earlier = arguments->items[number].type;
    arguments->items[number].type = type;
    return earlier == TYPE_NONE || earlier == type ? NULL : "it gives one argument two types";
}

static const char *learn_types(Arguments *arguments, const HfText *format, bool is_trusted) {
    // Each argument that is not skipped has a sign of its own.
    for (size_t i = 0; i < format->length; i++) arguments->limit += format->units[i] == '%' || format->units[i] == '*';
    arguments->items = hf_allocated(calloc(arguments->limit + 1, sizeof *arguments->items));

    Scanner scanner = {.format = format};
    for (Conversion conversion; !scanner.fault && take_conversion(&scanner, &conversion);) {
        if (conversion.letter == 'n' && !is_trusted) return "%n is allowed only in a literal";
        if (!scanner.fault) scanner.fault = expect(arguments, conversion.width.argument, TYPE_INT);
        if (!scanner.fault) scanner.fault = expect(arguments, conversion.precision.argument, TYPE_INT);
        if (!scanner.fault) scanner.fault = expect(arguments, conversion.argument, type_of(&conversion));
    }
    return scanner.fault;
}

static const char *fetch(Arguments *arguments, va_list list) {
    for (size_t number = 1; number <= arguments->count; number++) {
        Argument *argument = &arguments->items[number];
        switch (argument->type) {
        case TYPE_NONE: return "it skips a numbered argument";
        case TYPE_INT: argument->integer = (long)va_arg(list, int); break;
        case TYPE_LONG: argument->integer = va_arg(list, long); break;
        case TYPE_DOUBLE: argument->real = va_arg(list, double); break;
        case TYPE_LONG_DOUBLE: argument->long_real = va_arg(list, long double); break;
        case TYPE_POINTER: argument->pointer = va_arg(list, void *); break;
        }
    }
    return NULL;
}

static void resolve(Amount *amount, const Arguments *arguments) {
    if (amount->argument) amount->value = (int)arguments->items[amount->argument].integer;
}

static const char *size_modifier(const Conversion *conversion) {
    switch (type_of(conversion)) {
    case TYPE_INT:
        if (conversion->integer_size == sizeof(char)) return "hh";
        return conversion->integer_size == sizeof(short) ? "h" : "";
    case TYPE_LONG: return "l";
    case TYPE_LONG_DOUBLE: return "L";
    default: return "";
    }
}

static int print_bytes(char *bytes, size_t room, const Conversion *conversion, const Argument *argument) {
    char format[sizeof FLAGS + sizeof "%*.*hhd"] = "%", *end = format + 1;
    for (size_t i = 0; FLAGS[i]; i++)
        if (conversion->flags & 1U << i) *end++ = FLAGS[i];
    *stpcpy(stpcpy(end, "*.*"), size_modifier(conversion)) = conversion->letter;

    int width = conversion->width.value, precision = conversion->precision.value;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    switch (argument->type) {
    case TYPE_INT: return snprintf(bytes, room, format, width, precision, (int)argument->integer);
    case TYPE_LONG: return snprintf(bytes, room, format, width, precision, argument->integer);
    case TYPE_DOUBLE: return snprintf(bytes, room, format, width, precision, argument->real);
    case TYPE_LONG_DOUBLE: return snprintf(bytes, room, format, width, precision, argument->long_real);
    default: return snprintf(bytes, room, format, width, precision, argument->pointer);
    }
#pragma GCC diagnostic pop
}

static bool print_with_libc(HfText *output, const Conversion *conversion, const Argument *argument) {
    char array[HF_SHORT_TEXT], *bytes = array;
    int size = print_bytes(array, sizeof array, conversion, argument);
    if (size < 0) return false;
    if ((size_t)size >= sizeof array) {
        bytes = hf_allocated(malloc((size_t)size + 1));
        print_bytes(bytes, (size_t)size + 1, conversion, argument);
    }
    hf_text_append_utf8(output, bytes, (size_t)size);
    if (bytes != array) free(bytes);
    return true;
}

// The conversions that libc lacks, or does by the locale or unlike Apple's. Returns false for any other.
static bool print_text(HfText *output, const Conversion *conversion, const Argument *argument,
                       HfFormatOptions options) {
    size_t start = output->length;
    size_t most = conversion->precision.value < 0 ? SIZE_MAX : (size_t)conversion->precision.value;
    bool is_wide = conversion->integer_size == sizeof(long);
    char letter = conversion->letter;
    if (letter == 'c' || letter == 'C') {
        uint32_t mask = is_wide ? UINT32_MAX : UINT8_MAX;
        if (letter == 'C') mask = UINT16_MAX;
        hf_text_append_code_point(output, (uint32_t)argument->integer & mask);
    } else if (letter == 'p' && !argument->pointer) {
        hf_text_append_utf8(output, "0x0", strlen("0x0"));
    } else if (letter != '@' && letter != 'S' && !(letter == 's' && is_wide)) {
        return false;
    } else if (!argument->pointer) {
        hf_text_append_utf8(output, "(null)", strlen("(null)"));
    } else if (letter == '@') {
        options.describe(output, argument->pointer);
        if (output->length - start > most) output->length = start + most;
    } else if (letter == 'S') {
        for (const uint16_t *unit = argument->pointer; most-- && *unit; unit++) *hf_text_extend(output, 1) = *unit;
    } else {
        for (const wchar_t *wide = argument->pointer; most-- && *wide; wide++)
            hf_text_append_code_point(output, (uint32_t)*wide);
    }

    size_t width = (size_t)labs(conversion->width.value), length = output->length - start;
    if (width <= length) return true;
    bool is_left_aligned = conversion->flags & LEFT_ALIGNED || conversion->width.value < 0;
    uint16_t *padding = hf_text_splice(output, is_left_aligned ? output->length : start, 0, width - length);
    for (size_t i = 0; i < width - length; i++) padding[i] = ' ';
    return true;
}

static void store_count(void *address, size_t integer_size, size_t count) {
    switch (integer_size) {
    case sizeof(char): *(signed char *)address = (signed char)count; break;
    case sizeof(short): *(short *)address = (short)count; break;
    case sizeof(int): *(int *)address = (int)count; break;
    default: *(long *)address = (long)count; break;
    }
}

const char *hf_format(HfText *output, const HfText *format, va_list list, HfFormatOptions options) {
    if (!format->length) return NULL;
    int callers_errno = errno;
    __attribute__((cleanup(free_arguments))) Arguments arguments = {0};
    const char *fault = learn_types(&arguments, format, options.is_trusted);
    if (fault || (fault = fetch(&arguments, list))) return fault;

    size_t start = output->length;
    for (Scanner scanner = {.format = format};;) {
        size_t plain = scanner.position;
        Conversion conversion;
        bool found = take_conversion(&scanner, &conversion);
        // As with printf, what is not a conversion stands for itself.
        hf_text_append(output, format->units + plain,
                       (conversion.letter ? conversion.start : scanner.position) - plain);
        if (!found) return NULL;

        const Argument *argument = &arguments.items[conversion.argument];
        resolve(&conversion.width, &arguments);
        resolve(&conversion.precision, &arguments);
        errno = callers_errno; // for %m
        if (conversion.letter == '%')
            hf_text_append_code_point(output, '%');
        else if (conversion.letter == 'n')
            store_count(argument->pointer, conversion.integer_size, output->length - start);
        else if (conversion.letter && !print_text(output, &conversion, argument, options) &&
                 !print_with_libc(output, &conversion, argument))
            return "a conversion is too long to print";
    }
}

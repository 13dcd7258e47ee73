// One parser serves every question about a type: it finds where the type ends, and its size and alignment on the way.
#include "model/encoding.h"
#include "model/members.h"

enum { DEEPEST_NESTING = 256 };
#define LARGEST_SIZE ((uint64_t)UINT32_MAX) // struct objc_struct_layout has no room for more

// An unnamed bit-field adds to the alignment of its structure on AArch64, and not on x86-64.
#ifdef __aarch64__
enum { UNNAMED_BIT_FIELDS_ALIGN = true };
#else
enum { UNNAMED_BIT_FIELDS_ALIGN = false };
#endif

typedef struct {
    const char *end;    // null if the text is malformed or past a limit
    uint32_t size;      // 0 if the alignment is
    uint32_t alignment; // 0 if the encoding does not give the layout, as for void or an opaque structure
} Type;

// What surrounds a type.
typedef struct {
    unsigned depth;
    bool named_fields; // a quoted string after the type may be the name of the next field
} Context;

static const Type malformed = {0};

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_among(char c, const char *set) { return c && strchr(set, c); }

// Saturates just above any number of bits that a type may have.
static uint64_t read_number(const char **text) {
    uint64_t number = 0;
    for (; is_digit(**text); ++*text)
        if (number <= LARGEST_SIZE * CHAR_BIT) number = number * 10 + (uint64_t)(**text - '0');
    return number;
}

static const char *skip_offset(const char *text) {
    if (*text == '+' || *text == '-') text++;
    while (is_digit(*text)) text++;
    return text;
}

static const char *skip_quoted(const char *text) {
    const char *close = strchr(text + 1, '"');
    return close ? close + 1 : NULL;
}

static unsigned qualifier_bits(char c) {
    switch (c) {
    case _C_CONST: // _F_CONST is the same bit
    case _C_IN: return _F_IN;
    case _C_OUT: return _F_OUT;
    case _C_INOUT: return _F_INOUT;
    case _C_BYCOPY: return _F_BYCOPY;
    case _C_BYREF: return _F_BYREF;
    case _C_ONEWAY: return _F_ONEWAY;
    case '|': return _F_GCINVISIBLE;
    default: return 0;
    }
}

static const char *skip_qualifiers(const char *text) {
    while (qualifier_bits(*text)) text++;
    return text;
}

// On both CPUs each of these is aligned to its size.
static uint32_t scalar_size(char c) {
    static const uint8_t sizes[UCHAR_MAX + 1] = {
        [_C_BOOL] = 1,    [_C_CHR] = 1,      [_C_UCHR] = 1,    [_C_SHT] = 2,      [_C_USHT] = 2,
        [_C_INT] = 4,     [_C_UINT] = 4,     [_C_FLT] = 4,     [_C_LNG] = 8,      [_C_ULNG] = 8,
        [_C_LNG_LNG] = 8, [_C_ULNG_LNG] = 8, [_C_DBL] = 8,     [_C_CLASS] = 8,    [_C_SEL] = 8,
        [_C_CHARPTR] = 8, [_C_ATOM] = 8,     [_C_INT128] = 16, [_C_UINT128] = 16, [_C_LNG_DBL] = 16};
    return sizes[(unsigned char)c];
}

static Type sized(const char *end, uint64_t size, uint32_t alignment) {
    if (!end || size > LARGEST_SIZE) return malformed;
    return (Type){end, alignment ? (uint32_t)size : 0, alignment};
}

static Type pointer_ending_at(const char *end) { return sized(end, sizeof(void *), _Alignof(void *)); }
static Type opaque_ending_at(const char *end) { return sized(end, 0, 0); }

static Type parse(const char *text, Context context);

// Bit-fields

typedef struct {
    const char *end;
    uint64_t position, width; // in bits
    uint32_t unit;            // the size of the declared type
    bool has_position;
} BitField;

// The bytes of the narrowest of int, long and __int128 that holds a bit-field.
static uint32_t smallest_unit_for(uint64_t width) {
    if (width > 64) return 16;
    return width > 32 ? 8 : 4;
}

// `text` follows the 'b'. The GNUstep ABI writes a position, a type and a width. Apple's writes the width alone, so the
// type is taken to be the narrowest of int and wider that fits.
static BitField parse_bit_field(const char *text) {
    if (!is_digit(*text)) return (BitField){0};
    uint64_t first = read_number(&text);
    if (!is_among(*text, "BcCsSiIlLqQtT") || !is_digit(text[1]))
        return (BitField){text, 0, first, smallest_unit_for(first), false};
    uint32_t unit = scalar_size(*text++);
    uint64_t width = read_number(&text);
    return (BitField){text, first, width, unit, true};
}

static uint64_t place_bit_field(BitField field, uint64_t free_bit) {
    if (field.has_position) return field.position;
    uint64_t unit_bits = (uint64_t)field.unit * CHAR_BIT;
    bool fits = field.width && free_bit % unit_bits + field.width <= unit_bits;
    return fits ? free_bit : hf_align_up(free_bit, unit_bits);
}

// Structures and unions

// Returns the '=' or the closing bracket after a tag. A C++ tag can hold either among its template arguments.
static const char *skip_tag(const char *text, char close) {
    for (size_t angles = 0; *text; text++) {
        if (!angles && (*text == '=' || *text == close)) return text;
        if (text[0] == '\'' && text[1] && text[2] == '\'')
            text += 2;
        else if (*text == '<')
            angles++;
        else if (*text == '>' && angles && text[-1] != '-')
            angles--;
    }
    return NULL;
}

static char closing_bracket(char open) { return open == _C_UNION_B ? _C_UNION_E : _C_STRUCT_E; }

typedef struct {
    const char *type, *end; // `end` is null if the member is malformed
    uint64_t first_bit, end_bit;
    uint32_t alignment; // what it asks of the record; 0 if unknown
} Member;

// Parses a member, with its name if it has one, and places it at or after `free_bit`.
static Member parse_member(const char *text, Context context, uint64_t free_bit) {
    bool unnamed = text[0] == '"' && text[1] == '"';
    if (*text == '"') text = skip_quoted(text);
    if (!text) return (Member){0};
    const char *bare = skip_qualifiers(text);
    if (*bare == _C_BFLD) {
        BitField field = parse_bit_field(bare + 1);
        if (!field.end) return (Member){0};
        uint64_t first_bit = place_bit_field(field, free_bit);
        bool aligns = UNNAMED_BIT_FIELDS_ALIGN || (field.width && !unnamed);
        return (Member){text, field.end, first_bit, first_bit + field.width, aligns ? field.unit : 1};
    }
    Type type = parse(bare, context);
    uint64_t first_bit = hf_align_up(free_bit, (size_t)CHAR_BIT * (type.alignment ? type.alignment : 1));
    return (Member){text, type.end, first_bit, first_bit + (uint64_t)type.size * CHAR_BIT, type.alignment};
}

static Type parse_record(const char *text, Context context) {
    const char close = closing_bracket(*text);
    text = skip_tag(text + 1, close);
    if (!text) return malformed;
    if (*text++ == close) return opaque_ending_at(text);

    context.named_fields = *text == '"';
    uint64_t bits = 0;
    uint32_t alignment = 1;
    bool known = true;
    while (*text != close) {
        Member member = parse_member(text, context, close == _C_UNION_E ? 0 : bits);
        if (!member.end || member.end == text || member.end_bit > LARGEST_SIZE * CHAR_BIT) return malformed;
        if (member.end_bit > bits) bits = member.end_bit;
        if (member.alignment > alignment) alignment = member.alignment;
        known &= member.alignment != 0;
        text = member.end;
    }
    return sized(text + 1, hf_align_up(bits, (size_t)CHAR_BIT * alignment) / CHAR_BIT, known ? alignment : 0);
}

// The other compound types. In each function `text` follows the type's first character.

static Type parse_object(const char *text, Context context) {
    if (*text == '"') {
        // In `"a"@"b"i` the second string names a field; in `"a"@"B""c"i` it names a class.
        const char *after = skip_quoted(text);
        return pointer_ending_at(after && context.named_fields && !is_among(*after, "\"})") ? text : after);
    }
    if (*text != _C_UNDEF) return pointer_ending_at(text);
    if (*++text != '<') return pointer_ending_at(text);
    context.named_fields = false;
    for (text++; *text != '>';) {
        const char *end = parse(text, context).end;
        if (!end || end == text) return malformed;
        text = end;
    }
    return pointer_ending_at(text + 1);
}

static Type parse_array(const char *text, Context context) {
    if (!is_digit(*text)) return malformed;
    uint64_t count = read_number(&text), size;
    context.named_fields = false;
    Type element = parse(text, context);
    if (!element.end || *element.end != _C_ARY_E || __builtin_mul_overflow(count, element.size, &size))
        return malformed;
    return sized(element.end + 1, size, element.alignment);
}

// GCC's form: ![size,alignment element]
static Type parse_vector(const char *text, Context context) {
    if (*text++ != _C_ARY_B) return malformed;
    uint64_t size = read_number(&text);
    if (*text++ != ',') return malformed;
    uint64_t alignment = read_number(&text);
    const char *end = parse(text, context).end;
    if (!end || *end != _C_ARY_E || alignment > LARGEST_SIZE || (alignment & (alignment - 1))) return malformed;
    return sized(end + 1, size, (uint32_t)alignment);
}

// An atomic type that the CPU could move in one step is padded, and aligned, to a power of two.
static Type parse_atomic(const char *text, Context context) {
    Type value = parse(text, context);
    if (!value.alignment || value.size > 16) return value;
    uint32_t size = 1;
    while (size < value.size) size *= 2;
    return sized(value.end, size, size);
}

static Type parse(const char *text, Context context) {
    if (context.depth++ > DEEPEST_NESTING) return malformed;
    text = skip_qualifiers(text);
    uint32_t size = scalar_size(*text);
    if (size) return sized(text + 1, size, size);
    switch (*text) {
    case _C_ID: return parse_object(text + 1, context);
    case _C_PTR: return pointer_ending_at(parse(text + 1, context).end);
    case _C_STRUCT_B:
    case _C_UNION_B: return parse_record(text, context);
    case _C_ARY_B: return parse_array(text + 1, context);
    case _C_VECTOR: return parse_vector(text + 1, context);
    case _C_ATOMIC: return parse_atomic(text + 1, context);
    case _C_COMPLEX: {
        Type part = parse(text + 1, context);
        return sized(part.end, 2 * (uint64_t)part.size, part.alignment);
    }
    case _C_BFLD: {
        BitField field = parse_bit_field(text + 1);
        return sized(field.end, field.unit, field.unit);
    }
    case _C_VOID:
    case _C_UNDEF:
    case ' ': // clang's encoding of _Float16 and __float128 alike
        return opaque_ending_at(text + 1);
    default:
        // clang writes nothing at all for a vector, a _BitInt or a pointer to a member.
        return !*text || is_digit(*text) || is_among(*text, "\"]})>,") ? opaque_ending_at(text) : malformed;
    }
}

static Type parse_first(const char *text) { return text ? parse(text, (Context){0}) : malformed; }

const char *hf_encoding_end(const char *text) { return parse_first(text).end; }

// Callers loop until the string ends, so only an offset, which they skip themselves, may follow an empty type.
static const char *skip_compound_type(const char *text) {
    const char *end = hf_encoding_end(text);
    return end && (end != text || is_digit(*end)) ? end : text + strlen(text);
}

// Most types of methods are one character long.
HF_INLINE const char *skip_type(const char *text) {
    bool short_one = scalar_size(*text) || *text == _C_VOID || (*text == _C_ID && is_digit(text[1]));
    return short_one ? text + 1 : skip_compound_type(text);
}

HF_INLINE const char *skip_argument(const char *text) { return skip_offset(skip_type(text)); }

// The helpers of <objc/encoding.h>

unsigned objc_get_type_qualifiers(const char *type) {
    unsigned bits = 0;
    while (type && qualifier_bits(*type)) bits |= qualifier_bits(*type++);
    return bits;
}

const char *objc_skip_type_qualifiers(const char *type) { return type ? skip_qualifiers(type) : NULL; }

const char *objc_skip_typespec(const char *type) { return type ? skip_type(type) : NULL; }
const char *objc_skip_argspec(const char *type) { return type ? skip_argument(type) : NULL; }

size_t objc_sizeof_type(const char *type) { return parse_first(type).size; }
size_t objc_alignof_type(const char *type) { return parse_first(type).alignment; }
size_t objc_promoted_size(const char *type) { return hf_align_up(parse_first(type).size, sizeof(void *)); }

size_t objc_aligned_size(const char *type) {
    Type parsed = parse_first(type);
    return parsed.alignment ? hf_align_up(parsed.size, parsed.alignment) : 0;
}

// The cursor keeps the first member in `original_type`, and the current one, with its name, in `prev_type`. `type` is
// the member to come. The current member starts in the byte `record_size`; `record_align` holds the bit in that byte,
// and this flag.
enum { CURSOR_IN_UNION = CHAR_BIT };

void objc_layout_structure(const char *type, struct objc_struct_layout *layout) {
    *layout = (struct objc_struct_layout){0};
    type = objc_skip_type_qualifiers(type);
    if (!parse_first(type).alignment || (*type != _C_STRUCT_B && *type != _C_UNION_B)) return;
    layout->type = layout->original_type = skip_tag(type + 1, closing_bracket(*type)) + 1;
    layout->record_align = *type == _C_UNION_B ? CURSOR_IN_UNION : 0;
}

static Member member_at(const struct objc_struct_layout *layout, const char *text, uint64_t free_bit) {
    return parse_member(text, (Context){.named_fields = *layout->original_type == '"'}, free_bit);
}

static Member current_member(const struct objc_struct_layout *layout) {
    if (!layout->prev_type) return (Member){0};
    return member_at(layout, layout->prev_type,
                     (uint64_t)layout->record_size * CHAR_BIT + layout->record_align % CHAR_BIT);
}

BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout) {
    if (!layout->type || *layout->type == _C_STRUCT_E || *layout->type == _C_UNION_E) return NO;
    unsigned in_union = layout->record_align & CURSOR_IN_UNION;
    Member next = member_at(layout, layout->type, in_union ? 0 : current_member(layout).end_bit);
    layout->prev_type = layout->type;
    layout->type = next.end;
    layout->record_size = (unsigned)(next.first_bit / CHAR_BIT);
    layout->record_align = in_union | (unsigned)(next.first_bit % CHAR_BIT);
    return YES;
}

void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned *outOffset, unsigned *outAlignment,
                                    const char **outType) {
    Member member = current_member(layout);
    if (outOffset) *outOffset = layout->record_size;
    if (outAlignment) *outAlignment = member.alignment;
    if (outType) *outType = member.type;
}

// Comparison

typedef struct {
    const char *start;
    size_t length;
} Token;

// The next piece of an encoding that matters to a call; empty at the end.
static Token next_token(const char **cursor) {
    const char *start = *cursor, *end;
    while ((end = *start == '"' ? skip_quoted(start) : skip_qualifiers(skip_offset(start))) && end != start)
        start = end;
    if (!*start) return (Token){start, 0};
    switch (*start) {
    case _C_ID: end = hf_encoding_end(start); break;
    case _C_ARY_B: end = skip_offset(start + 1); break;
    case _C_BFLD: end = parse_bit_field(start + 1).end; break;
    case _C_STRUCT_B:
    case _C_UNION_B: end = skip_tag(start + 1, closing_bracket(*start)); break;
    case '"': break; // it is never closed
    default: end = start + 1;
    }
    *cursor = end ? end : start + strlen(start);
    return (Token){start, end && *start == _C_ID ? 1 : (size_t)(*cursor - start)};
}

// BOOL is a signed char with Holdfast's headers, and an unsigned one with libobjc2's.
static bool may_be_bool(Token token) {
    return token.length == 1 && (*token.start == _C_CHR || *token.start == _C_UCHR);
}

bool hf_encoding_equivalent(const char *first, const char *second) {
    for (;;) {
        Token a = next_token(&first), b = next_token(&second);
        if (may_be_bool(a) && may_be_bool(b)) continue;
        if (a.length != b.length || memcmp(a.start, b.start, a.length) != 0) return false;
        if (!a.length) return true;
    }
}

// The types of methods

const char *method_getTypeEncoding(Method method) {
    if (!method) return NULL;
    return method->selector->types ? method->selector->types : "";
}

// Position 0 is the result. The start is null if there is no such position.
static Token method_type(Method method, size_t position) {
    const char *text = method ? method_getTypeEncoding(method) : NULL;
    if (!text) return (Token){0};
    for (size_t i = 0; i < position; i++)
        if (!*(text = skip_argument(text))) return (Token){0};
    return (Token){text, (size_t)(skip_type(text) - text)};
}

static char *copy_token(Token token) {
    if (!token.start) return NULL;
    return hf_copy_text(token.start, token.length);
}

static void fill_with_token(char *buffer, size_t capacity, Token token) {
    if (!buffer) return;
    memset(buffer, 0, capacity);
    if (token.start) memcpy(buffer, token.start, token.length < capacity ? token.length : capacity);
}

unsigned method_getNumberOfArguments(Method method) {
    unsigned count = 0;
    for (const char *text = method_type(method, 1).start; text && *text; text = skip_argument(text)) count++;
    return count;
}

unsigned method_get_number_of_arguments(Method method) __attribute__((alias("method_getNumberOfArguments")));

char *method_copyReturnType(Method method) { return copy_token(method_type(method, 0)); }

char *method_copyArgumentType(Method method, unsigned index) {
    return copy_token(method_type(method, (size_t)index + 1));
}

void method_getReturnType(Method method, char *buffer, size_t capacity) {
    fill_with_token(buffer, capacity, method_type(method, 0));
}

void method_getArgumentType(Method method, unsigned index, char *buffer, size_t capacity) {
    fill_with_token(buffer, capacity, method_type(method, (size_t)index + 1));
}

#include "inspector/outside/strings.h"

#include <iconv.h>
#include <stdlib.h>

typedef struct {
    uintptr_t address;
    size_t length;
    size_t unit; // 2 for UTF-16, 1 for Latin-1, or 0 if the class is not known
} Characters;

static Characters characters_of(const Memory *memory, const Node *string) {
    // GNUstep Base's flags begin with the bit "wide".
    if (field_named(string->layout, "_contents"))
        return (Characters){node_ivar(string, "_contents"), node_ivar(string, "_count"),
                            1 + (node_ivar(string, "_flags") & 1)};
    // The small base's structure begins with the address and the length.
    const Field *text = field_named(string->layout, "_text");
    if (!text) return (Characters){0};
    return (Characters){node_ivar(string, "_text"), memory_word(memory, string->address + text->start + WORD), 2};
}

static iconv_t converter_from(size_t unit) {
    static iconv_t converters[2];
    iconv_t *converter = &converters[unit - 1];
    if (!*converter) *converter = iconv_open("UTF-8", unit == 1 ? "ISO-8859-1" : "UTF-16LE");
    if (*converter == (iconv_t)-1) fail("the C library cannot convert strings to UTF-8");
    return *converter;
}

char *string_text(const Memory *memory, const Node *node, size_t most) {
    enum { MOST_BYTES_PER_UNIT = 3 };
    if (!node_is_object(node) || !node->layout->is_string) return NULL;
    Characters characters = characters_of(memory, node);
    size_t length = characters.length < most ? characters.length : most;
    size_t unread = length * characters.unit, room = length * MOST_BYTES_PER_UNIT;
    char *input = (char *)memory_bytes(memory, characters.address, unread);
    if (!characters.unit || (unread && !input)) return NULL;

    char *text = allocated(malloc(room + 1)), *output = text;
    // Half of a surrogate pair is left out.
    while (unread && iconv(converter_from(characters.unit), &input, &unread, &output, &room) == (size_t)-1) {
        input += characters.unit;
        unread -= characters.unit;
    }
    *output = '\0';
    return text;
}

#include "encoding.h"
#import <Foundation/NSData.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

enum { byte_order_mark = 0xfeff };

// Whether the encoding gives each character of the text as one byte of the same value.
static bool is_byte_for_byte(HfText text, NSStringEncoding encoding) {
    if (encoding == NSISOLatin1StringEncoding) return hf_text_is_latin1(text);
    return (encoding == NSUTF8StringEncoding || encoding == NSASCIIStringEncoding) && hf_text_is_ascii(text);
}

// Unicode sets these aside for a program's own use, and Base refuses some of them.
static bool is_special(UChar32 character) { return character == byte_order_mark || U_IS_UNICODE_NONCHAR(character); }

static NSString *string_from_utf8(const uint8_t *bytes, size_t size) {
    unichar first_units[256];
    unichar *units = size <= sizeof first_units / sizeof(unichar) ? first_units : malloc(size * sizeof(unichar));
    if (!units) return nil;
    size_t length = 0;
    bool is_plain = true;
    for (size_t i = 0; i < size && is_plain;) {
        if (bytes[i] < 0x80) {
            units[length++] = bytes[i++];
            continue;
        }
        UChar32 character;
        U8_NEXT(bytes, i, size, character); // NOLINT(bugprone-inc-dec-in-conditions): in ICU's macro
        is_plain = character >= 0 && !is_special(character);
        if (is_plain) U16_APPEND_UNSAFE(units, length, character);
    }
    NSString *string = is_plain ? hf_string_allocate((HfText){units, length, true}) : nil;
    if (units != first_units) free(units);
    return string;
}

NSString *hf_string_from_bytes(const void *bytes, size_t size, NSStringEncoding encoding) {
    if (!bytes || size == 0) return nil;
    if (encoding == NSUnicodeStringEncoding) {
        // A byte order mark or a surrogate needs Base's checks, and neither is in Latin-1.
        HfText text = {bytes, size / sizeof(unichar), true};
        bool is_aligned = ((uintptr_t)bytes | size) % sizeof(unichar) == 0;
        return is_aligned && hf_text_is_latin1(text) ? hf_string_create(text) : nil;
    }
    HfText text = {bytes, size, false};
    if (is_byte_for_byte(text, encoding)) return hf_string_create(text);
    return encoding == NSUTF8StringEncoding ? string_from_utf8(bytes, size) : nil;
}

bool hf_append_utf8(HfBuilder *bytes, HfText text) {
    for (size_t i = 0; i < text.length;) {
        size_t start = i;
        while (i < text.length && hf_text_at(text, i) < 0x80) i++;
        hf_append(bytes, hf_text_slice(text, start, i - start));
        if (i == text.length) break;
        UChar32 character = hf_text_at(text, i++);
        if (U16_IS_LEAD(character) && i < text.length && U16_IS_TRAIL(hf_text_at(text, i)))
            character = U16_GET_SUPPLEMENTARY(character, hf_text_at(text, i++));
        if (U_IS_SURROGATE(character) || is_special(character)) return false;
        uint8_t sequence[U8_MAX_LENGTH];
        size_t size = 0;
        U8_APPEND_UNSAFE(sequence, size, character);
        hf_append_bytes(bytes, sequence, size);
    }
    return true;
}

NSData *hf_encode(id string, NSStringEncoding encoding) {
    HfText text;
    uint64_t room;
    if (!hf_view(string, &text, &room) || text.length == 0) return nil;
    HF_BUILDER(utf8);
    if (!is_byte_for_byte(text, encoding)) {
        if (encoding != NSUTF8StringEncoding || !hf_append_utf8(&utf8, text)) return nil;
        text = hf_built(&utf8);
    }
    void *bytes = NSZoneMalloc(NULL, text.length);
    hf_text_store(text, bytes, false);
    return [NSData dataWithBytesNoCopy:bytes length:text.length freeWhenDone:YES];
}

bool hf_get_c_string(id string, char *buffer, size_t size, NSStringEncoding encoding) {
    HfText text;
    uint64_t room;
    if (!buffer || !hf_view(string, &text, &room) || text.length >= size) return false;
    if (!is_byte_for_byte(text, encoding)) return false;
    hf_text_store(text, buffer, false);
    buffer[text.length] = '\0';
    return true;
}

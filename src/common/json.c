#include "json.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

// The size of the character at the start of the text, or 0 if Jansson accepts none there.
static size_t character_size(const char *text) {
    enum { LONGEST = 4 };
    for (size_t size = 1; size <= strnlen(text, LONGEST); size++) {
        json_t *character = json_stringn(text, size);
        json_decref(character);
        if (character) return size;
    }
    return 0;
}

json_t *json_text(const char *text) {
    static const char replacement[] = "\xEF\xBF\xBD";
    if (!text) return json_null();
    json_t *string = json_string(text);
    if (string) return string;
    char *repaired = allocated(calloc(strlen(text) + 1, strlen(replacement))), *end = repaired;
    while (*text) {
        size_t size = character_size(text);
        end = size ? mempcpy(end, text, size) : stpcpy(end, replacement);
        text += size ? size : 1;
    }
    string = allocated(json_string(repaired));
    free(repaired);
    return string;
}

const char *text_of(const json_t *object, const char *key) { return json_string_value(json_object_get(object, key)); }

long long number_of(const json_t *object, const char *key) { return json_integer_value(json_object_get(object, key)); }

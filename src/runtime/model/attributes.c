#include "model/attributes.h"
#include "base/memory.h"
#include "model/encoding.h"
#include "model/members.h"
#include <string.h>

typedef struct {
    const char *text;
    bool seen_type;
} Reader;

typedef struct {
    const char *name, *value;
    size_t name_length, value_length;
} Attribute;

const char *property_getAttributes(objc_property_t property) {
    return property ? hf_load_acquire(&property->attributes) : NULL;
}

static Reader reader_of(objc_property_t property) {
    const char *text = property ? property_getAttributes(property) : NULL;
    return (Reader){text ? text : "", false};
}

// Values are too short for a library call to pay.
HF_INLINE size_t value_length(const char *value) {
    size_t length = 0;
    while (value[length] && value[length] != ',') length++;
    return length;
}

// A compound type can have commas in it, between C++ template arguments. A malformed one ends at its first comma, like
// any other value.
HF_INLINE size_t type_length(const char *type) {
    size_t length = value_length(type);
    if (length < 2 || *type == _C_ID) return length;
    const char *end = hf_encoding_end(type);
    return end && (!*end || *end == ',') ? (size_t)(end - type) : length;
}

HF_INLINE bool read_attribute(Reader *reader, Attribute *attribute) {
    const char *text = reader->text;
    while (*text == ',') text++;
    if (!*text) return false;
    if (*text == '"') {
        attribute->name = ++text;
        attribute->name_length = strcspn(text, "\",");
        text += attribute->name_length;
        if (*text == '"') text++;
    } else {
        attribute->name = text++;
        attribute->name_length = 1;
    }
    // Parsing may read to the end of the string, so it is done only once.
    bool is_type = attribute->name_length == 1 && *attribute->name == 'T' && !reader->seen_type;
    reader->seen_type |= is_type;
    attribute->value = text;
    attribute->value_length = is_type ? type_length(text) : value_length(text);
    reader->text = text + attribute->value_length;
    return true;
}

HF_INLINE const char *append(char **cursor, const char *text, size_t length) {
    char *copy = *cursor;
    for (size_t i = 0; i < length; i++) copy[i] = text[i];
    copy[length] = '\0';
    *cursor += length + 1;
    return copy;
}

objc_property_attribute_t *property_copyAttributeList(objc_property_t property, unsigned *outCount) {
    const Reader start = reader_of(property);
    Attribute attribute;
    size_t count = 0, text_size = 0;
    for (Reader reader = start; read_attribute(&reader, &attribute); count++)
        text_size += attribute.name_length + attribute.value_length + 2;
    if (outCount) *outCount = (unsigned)count;
    if (!count) return NULL;

    objc_property_attribute_t *list = hf_allocate_uncleared((count + 1) * sizeof *list + text_size), *entry = list;
    char *strings = (char *)(list + count + 1);
    for (Reader reader = start; read_attribute(&reader, &attribute); entry++) {
        entry->name = append(&strings, attribute.name, attribute.name_length);
        entry->value = append(&strings, attribute.value, attribute.value_length);
    }
    *entry = (objc_property_attribute_t){0};
    return list;
}

char *property_copyAttributeValue(objc_property_t property, const char *name) {
    if (!name || !*name) return NULL;
    size_t length = name[1] ? strlen(name) : 1;
    Attribute attribute;
    for (Reader reader = reader_of(property); read_attribute(&reader, &attribute);)
        if (attribute.name_length == length && *attribute.name == *name &&
            (length == 1 || memcmp(attribute.name, name, length) == 0))
            return hf_copy_text(attribute.value, attribute.value_length);
    return NULL;
}

static bool is_present(objc_property_attribute_t attribute) {
    return attribute.name && *attribute.name && attribute.value;
}

char *hf_attributes_join(const objc_property_attribute_t *attributes, unsigned count) {
    if (!attributes) count = 0;
    size_t size = 1;
    for (unsigned i = 0; i < count; i++)
        if (is_present(attributes[i]))
            size += strlen(attributes[i].name) + strlen(attributes[i].value) + strlen(",\"\"");
    char *text = hf_allocate(size), *end = text;
    for (unsigned i = 0; i < count; i++) {
        if (!is_present(attributes[i])) continue;
        const char *quote = attributes[i].name[1] ? "\"" : "";
        if (end != text) *end++ = ',';
        end = stpcpy(end, quote);
        end = stpcpy(end, attributes[i].name);
        end = stpcpy(end, quote);
        end = stpcpy(end, attributes[i].value);
    }
    return text;
}

// What the command and the inspector need beyond Jansson.
#pragma once

#include <jansson.h>

// A JSON string for text from the user, in which each byte that is not UTF-8 becomes U+FFFD. Null gives JSON's null.
json_t *json_text(const char *text);

// Members of an object: null or 0 if missing.
const char *text_of(const json_t *object, const char *key);
long long number_of(const json_t *object, const char *key);

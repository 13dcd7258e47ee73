// What the command's JSON output needs beyond Jansson.
#pragma once

#include <jansson.h>

// A JSON string for text from the user, in which each byte that is not UTF-8 becomes U+FFFD. Null gives null.
json_t *json_text(const char *text);

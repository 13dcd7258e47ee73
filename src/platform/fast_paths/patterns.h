// Keeps the regular expressions that were compiled last. Compiling one takes as long as dozens of matches, and
// NSRegularExpressionSearch, MATCHES and much everyday code compile one for each match.
#pragma once
#include "classes.h"
#include <unicode/uregex.h>

// As uregex_open.
HF_PRIVATE URegularExpression *hf_open_pattern(const UChar *pattern, int32_t length, uint32_t flags, UParseError *place,
                                               UErrorCode *status);

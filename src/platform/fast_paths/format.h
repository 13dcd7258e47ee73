// The common directives of +stringWithFormat:, without a locale.
#pragma once
#include "builder.h"

// Appends the formatted text. Declines a format with any other directive, before it has read an argument.
HF_PRIVATE bool hf_format(HfBuilder *result, id format, va_list arguments);

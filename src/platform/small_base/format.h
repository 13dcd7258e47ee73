// printf's formats, with UTF-16 for input and output and with %@.
#pragma once
#include "text.h"

#include <stdarg.h>

typedef struct {
    // Appends the text for %@. It may throw.
    void (*describe)(HfText *output, void *object);
    // %n writes to memory, so it is refused in a format that may have come from outside the program.
    bool is_trusted;
} HfFormatOptions;

// Appends to `output`. Returns null, or what is wrong with the format.
const char *hf_format(HfText *output, const HfText *format, va_list list, HfFormatOptions options);

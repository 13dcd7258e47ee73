#include "misuse.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void hf_misuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("holdfast: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void *hf_allocated(void *memory) {
    if (!memory) hf_misuse("out of memory");
    return memory;
}

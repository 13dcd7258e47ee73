#include "base/error.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Bypasses stdio's lock: the caller may hold a lock of ours, and another thread may be printing an object.
__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list arguments) {
    char text[1024];
    (void)vsnprintf(text, sizeof text, format, arguments);
    (void)dprintf(STDERR_FILENO, "holdfast: %s\n", text);
}

void hf_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void hf_fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    abort();
}

// What the test programs assert with. It needs only libc, and compiles as C, C++, Objective-C and Objective-C++.
#pragma once
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : FAIL("%s", #__VA_ARGS__))
// For integers.
#define CHECK_EQUAL(actual, expected)                                                                                  \
    check_equal(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))
// For C strings, either of which may be null.
#define CHECK_TEXT(actual, expected) check_text(__FILE__, __LINE__, #actual, actual, expected)
// Compares the words given to note() since the last such check, joined by spaces.
#define CHECK_NOTES(expected) (check_text(__FILE__, __LINE__, "the notes", check_notes, expected), forget_notes())

// Runs the statements in a child process, which must abort with `text` somewhere in its standard error.
#define CHECK_ABORTS(text, ...)                                                                                        \
    do {                                                                                                               \
        FILE *check_output = capture_stderr();                                                                         \
        pid_t check_child = fork();                                                                                    \
        if (check_child == 0) {                                                                                        \
            __VA_ARGS__;                                                                                               \
            _exit(0);                                                                                                  \
        }                                                                                                              \
        check_aborted(__FILE__, __LINE__, check_child, check_output, text);                                            \
    } while (0)

#define FAIL(...) check_fail(__FILE__, __LINE__, __VA_ARGS__)
#define SKIP(reason) (puts(reason), exit(77))

#define CHECK_FUNCTION static inline __attribute__((unused))

// Weak, so that a program and the libraries that it links share one copy. Plug-ins need `link -rdynamic` for that.
__attribute__((weak, visibility("default"))) char check_notes[4096];
__attribute__((weak, visibility("default"))) int check_real_stderr = STDERR_FILENO;

CHECK_FUNCTION __attribute__((noreturn, format(printf, 3, 4))) void check_fail(const char *file, int line,
                                                                               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dprintf(check_real_stderr, "%s:%d: ", file, line);
    vdprintf(check_real_stderr, format, arguments);
    dprintf(check_real_stderr, "\n");
    va_end(arguments);
    fflush(stdout);
    _exit(1);
}

CHECK_FUNCTION void check_equal(const char *file, int line, const char *what, long long actual, long long expected) {
    if (actual != expected) check_fail(file, line, "%s is %lld, not %lld", what, actual, expected);
}

CHECK_FUNCTION void check_text(const char *file, int line, const char *what, const char *actual, const char *expected) {
    if (actual == expected || (actual && expected && strcmp(actual, expected) == 0)) return;
    check_fail(file, line, "%s is \"%s\", not \"%s\"", what, actual ? actual : "(null)",
               expected ? expected : "(null)");
}

// Records that something happened, so that a test can check the order of events. For one thread at a time.
CHECK_FUNCTION __attribute__((format(printf, 1, 2))) void note(const char *format, ...) {
    size_t length = strlen(check_notes);
    CHECK(length + 2 < sizeof check_notes);
    if (length) check_notes[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(check_notes + length, sizeof check_notes - length, format, arguments);
    va_end(arguments);
}

CHECK_FUNCTION void forget_notes(void) { check_notes[0] = '\0'; }

// Diverts standard error until captured_stderr() is given the result.
CHECK_FUNCTION FILE *capture_stderr(void) {
    FILE *capture = tmpfile();
    CHECK(capture);
    fflush(NULL);
    check_real_stderr = dup(STDERR_FILENO);
    CHECK(check_real_stderr >= 0 && dup2(fileno(capture), STDERR_FILENO) >= 0);
    return capture;
}

// The text lasts until the next call.
CHECK_FUNCTION const char *captured_stderr(FILE *capture) {
    static char text[1 << 16];
    fflush(stderr);
    dup2(check_real_stderr, STDERR_FILENO);
    close(check_real_stderr);
    check_real_stderr = STDERR_FILENO;
    ssize_t length = pread(fileno(capture), text, sizeof text - 1, 0);
    fclose(capture);
    CHECK(length >= 0);
    text[length] = '\0';
    return text;
}

CHECK_FUNCTION void check_aborted(const char *file, int line, pid_t child, FILE *capture, const char *expected) {
    int status = 0;
    CHECK(child > 0 && waitpid(child, &status, 0) == child);
    const char *text = captured_stderr(capture);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT || !strstr(text, expected))
        check_fail(file, line, "expected an abort with \"%s\", got wait status %#x with \"%s\"", expected, status,
                   text);
}

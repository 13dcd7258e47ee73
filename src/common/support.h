// Errors, memory and lists of words, for the command and the inspector.
//
// The command is short-lived, so the strings that make up its command lines and paths live until it exits.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// The exit status for the command's own errors, as opposed to those of clang or of the user's program.
enum { EXIT_TROUBLE = 2 };

// Prints "holdfast: MESSAGE" and exits with EXIT_TROUBLE.
_Noreturn void fail(const char *message, ...) __attribute__((format(printf, 1, 2)));

// Returns the result of an allocation, or fails if it is null.
void *allocated(void *memory) __attribute__((returns_nonnull));

// Makes room for one more element in an array of `count`, which only this function has allocated.
void *grow(void *array, size_t count, size_t element_size) __attribute__((returns_nonnull));

// Returns a new string, as sprintf would write it.
char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

// Returns a file's bytes and a final zero, or null with errno set: EFBIG if there are more than `limit`.
char *read_file(const char *path, size_t limit, size_t *size);

// The number of the inode that a descriptor is open on, or 0 if it is closed.
unsigned long inode_of(int file);

bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

static inline const char *plural(long long count) { return count == 1 ? "" : "s"; }

// Whether `word` is one of the words that single spaces separate in `list`.
bool is_among(const char *word, const char *list);

// Whether to write colours: only to a terminal, and not if the user has set NO_COLOR.
bool wants_colour(FILE *stream);

// A list that borrows its strings. It starts out as {0}; once it has items, a null follows the last.
typedef struct {
    const char **items;
    size_t count;
} Words;

void words_add(Words *words, const char *word);

// Adds a null-terminated list, which may itself be null.
void words_add_all(Words *words, const char *const *list);

#define WORDS_ADD(words, ...) words_add_all(words, (const char *const[]){__VA_ARGS__, NULL})

// Removes every `flag` and says whether there was one.
bool words_take_flag(Words *words, const char *flag);

// Removes the first `option VALUE` or `option=VALUE` and returns the value, or null. Fails if the value is missing.
const char *words_take_value(Words *words, const char *option);

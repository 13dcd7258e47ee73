#include "support.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void fail(const char *message, ...) {
    va_list arguments;
    va_start(arguments, message);
    fputs("holdfast: ", stderr);
    vfprintf(stderr, message, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_TROUBLE);
}

void *allocated(void *memory) {
    if (!memory) fail("out of memory");
    return memory;
}

void *grow(void *array, size_t count, size_t element_size) {
    // The capacity is never stored: it is at least the power of two that follows the count.
    if (array && (count & (count - 1)) != 0) return array;
    return allocated(reallocarray(array, count ? 2 * count : 1, element_size));
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text;
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    return allocated(length < 0 ? NULL : text);
}

char *read_file(const char *path, size_t limit, size_t *size) {
    FILE *file = fopen(path, "rbe");
    if (!file) return NULL;
    char *text = NULL;
    FILE *copy = allocated(open_memstream(&text, size));
    int error = 0;
    for (size_t total = 0; !error && !feof(file);) {
        char block[BUFSIZ];
        size_t count = fread(block, 1, sizeof block, file);
        total += count;
        if (total > limit)
            error = EFBIG;
        else if (ferror(file) || fwrite(block, 1, count, copy) != count)
            error = errno;
    }
    fclose(file);
    fclose(copy);
    if (!error) return text;
    free(text);
    errno = error;
    return NULL;
}

unsigned long inode_of(int file) {
    struct stat status;
    return fstat(file, &status) == 0 ? status.st_ino : 0;
}

bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool is_among(const char *word, const char *list) {
    size_t wanted = strlen(word);
    while (*list) {
        size_t length = strcspn(list, " ");
        if (length == wanted && memcmp(list, word, length) == 0) return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

bool wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void words_add(Words *words, const char *word) {
    words->items = (const char **)grow((void *)words->items, words->count + 1, sizeof *words->items);
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

void words_add_all(Words *words, const char *const *list) {
    for (; list && *list; list++) words_add(words, *list);
}

static void words_remove(Words *words, size_t index) {
    for (; index < words->count; index++) words->items[index] = words->items[index + 1];
    words->count--;
}

bool words_take_flag(Words *words, const char *flag) {
    size_t before = words->count;
    for (size_t i = before; i-- > 0;)
        if (strcmp(words->items[i], flag) == 0) words_remove(words, i);
    return words->count < before;
}

const char *words_take_value(Words *words, const char *option) {
    for (size_t i = 0; i < words->count; i++) {
        if (!starts_with(words->items[i], option)) continue;
        const char *rest = words->items[i] + strlen(option);
        if (*rest != '=' && *rest != '\0') continue;
        words_remove(words, i);
        if (*rest == '=') return rest + 1;
        if (i == words->count) fail("%s needs a value", option);
        const char *value = words->items[i];
        words_remove(words, i);
        return value;
    }
    return NULL;
}

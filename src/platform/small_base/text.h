// A growable buffer of UTF-16, and its conversions. They are done here because libc's depend on the locale or, as
// iconv does, on modules that a static program cannot load.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// All zero is empty.
typedef struct {
    uint16_t *units;
    size_t length, capacity;
    bool is_on_stack; // `units` has not yet outgrown the array that HF_LOCAL_TEXT gave it
} HfText;

enum { HF_SHORT_TEXT = 256 };

// A local variable that is freed when its scope ends, by return or by exception.
#define HF_LOCAL_TEXT(name)                                                                                            \
    uint16_t name##_array[HF_SHORT_TEXT];                                                                              \
    __attribute__((cleanup(hf_text_free))) HfText name = {name##_array, 0, HF_SHORT_TEXT, true}

void hf_text_free(HfText *text);

// Replaces `removed` units at `index` with `added` undefined ones, and returns their address.
uint16_t *hf_text_splice(HfText *text, size_t index, size_t removed, size_t added);
static inline uint16_t *hf_text_extend(HfText *text, size_t added) {
    return hf_text_splice(text, text->length, 0, added);
}

void hf_text_append(HfText *text, const uint16_t *units, size_t count);
void hf_text_append_code_point(HfText *text, uint32_t code_point);
// Returns false if some bytes were not UTF-8, and so became U+FFFD.
bool hf_text_append_utf8(HfText *text, const char *bytes, size_t size);

// The result is null-terminated and comes from malloc.
char *hf_text_copy_utf8(const HfText *text);

// The index of the first occurrence of a pattern that is not empty, or SIZE_MAX.
size_t hf_text_find(const HfText *text, const HfText *pattern);

// Ends the program if an allocation has failed, because raising an exception would need memory too.
void *hf_allocated(void *memory);

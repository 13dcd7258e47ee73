// The one way in which Darwin's and Core Foundation's C functions fail.
#pragma once

// Prints "holdfast: MESSAGE" and aborts.
_Noreturn void hf_misuse(const char *format, ...) __attribute__((cold, format(printf, 1, 2)));

// Returns the result of an allocation, or aborts if it is null.
void *hf_allocated(void *memory) __attribute__((returns_nonnull));

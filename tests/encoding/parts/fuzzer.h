// What a parser needs from the rest of the runtime, so that a fuzzer can be built from the parser's source alone.
#pragma once
#include "base/memory.h"
#include "model/members.h"
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

void *hf_allocate_uncleared(size_t size) {
    void *memory = malloc(size);
    REQUIRE(memory);
    return memory;
}

void *hf_allocate(size_t size) { return memset(hf_allocate_uncleared(size), 0, size); }

static void examine(const char *text);

// The copy is as short as the string, so that ASan sees any read past its end.
int LLVMFuzzerTestOneInput(const char *data, size_t size) {
    char *text = strndup(data, size);
    REQUIRE(text);
    examine(text);
    free(text);
    return 0;
}

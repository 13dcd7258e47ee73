// Gathers text, on the stack while it is short and as Latin-1 while it can.
#pragma once
#include "text.h"
#include <stdlib.h>

typedef struct {
    void *units;
    size_t length, capacity; // in units
    size_t wide;             // A whole word, because a wider load of a byte that was just stored has to wait.
    unichar first_units[256];
} HfBuilder;

HF_INLINE void hf_builder_start(HfBuilder *builder) {
    builder->units = builder->first_units;
    builder->length = 0;
    builder->capacity = sizeof builder->first_units;
    builder->wide = false;
}

HF_INLINE void hf_builder_end(HfBuilder *builder) {
    if (builder->units != builder->first_units) free(builder->units);
}

// Declares an empty builder, which is freed at the end of the scope or when an exception leaves it.
#define HF_BUILDER(name)                                                                                               \
    __attribute__((cleanup(hf_builder_end))) HfBuilder name;                                                           \
    hf_builder_start(&(name))

HF_INLINE HfText hf_built(const HfBuilder *builder) { return (HfText){builder->units, builder->length, builder->wide}; }

HF_PRIVATE void hf_append_in_general(HfBuilder *builder, HfText text);

HF_INLINE void hf_append(HfBuilder *builder, HfText text) {
    if (builder->wide || text.wide || text.length > builder->capacity - builder->length) {
        hf_append_in_general(builder, text);
        return;
    }
    hf_copy_bytes((char *)builder->units + builder->length, text.units, text.length);
    builder->length += text.length;
}

HF_INLINE void hf_append_bytes(HfBuilder *builder, const void *bytes, size_t count) {
    hf_append(builder, (HfText){bytes, count, false});
}

HF_INLINE void hf_append_unit(HfBuilder *builder, unichar unit) {
    if (!builder->wide && unit < 0x100 && builder->length < builder->capacity)
        ((uint8_t *)builder->units)[builder->length++] = (uint8_t)unit;
    else
        hf_append_in_general(builder, (HfText){&unit, 1, true});
}

// Appends a string of any class, or nothing for nil.
HF_PRIVATE void hf_append_string(HfBuilder *builder, NSString *string);

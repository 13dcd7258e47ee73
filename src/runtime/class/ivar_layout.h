// Ivar layout strings, which say which words of a class's own ivars are strong or weak references. The high half of
// each byte is the words to skip, and the low half the words to take.
#pragma once
#include "model/class.h"

typedef struct {
    const uint8_t *next;
    size_t offset, taken;
} HfLayoutCursor;

// `layout` may be null. Before the class is linked, offsets are as compiled.
HfLayoutCursor hf_layout_cursor(Class cls, const uint8_t *layout);

// Gives the offset of each word that the layout takes, and then false.
bool hf_layout_next(HfLayoutCursor *cursor, size_t *offset);

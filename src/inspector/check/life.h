// What `holdfast check` remembers about an object, from its allocation until its memory is given back.
#pragma once
#include "inspector/base/runtime.h"
#include "inspector/stack/stacks.h"

enum { HISTORY_LENGTH = 8, MOST_COUNT = (1 << 15) - 1, MOST_THREAD = (1 << 14) - 1 };

typedef enum { STEP_ALLOC, STEP_RETAIN, STEP_RELEASE, STEP_AUTORELEASE } StepKind;

typedef struct {
    Stack stack;
    uint32_t kind : 3, count : 15, thread : 14; // the last two saturate
} Step;

typedef struct Life {
    id object;
    size_t size;
    Stack allocated, released; // `released` is the last release, or the disposal of an object that had none
    _Atomic uint32_t step_count;
    bool is_dying, is_dead;

    // Once it is dead:
    bool is_block;
    Class cls;
    struct Life *next; // to have died

    Step history[HISTORY_LENGTH]; // a ring
} Life;

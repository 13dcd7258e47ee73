// Chooses what could take the place of a call. This changes nothing.
#pragma once
#include "optimiser/module.h"
#include "optimiser/sends.h"

enum { MOST_TARGETS = 32 };

typedef enum {
    CHOICE_NONE,
    CHOICE_METHOD,   // one method, behind a guard
    CHOICE_DISPATCH, // whichever of several a guard says
    CHOICE_FUNCTION, // a variant of the function of C that is called
    CHOICE_BYPASS,   // see bypass.h
    CHOICE_SHORTCUT, // see shortcuts.h
} ChoiceKind;

typedef struct {
    ChoiceKind kind;
    const char *reason; // why it is CHOICE_NONE, for a send
    Send send;
    Guess receiver;
    const Method *targets[MOST_TARGETS];
    Body *bodies[MOST_TARGETS]; // theirs
    unsigned target_count;
    unsigned access; // the kind of a bypass
} Choice;

void choice_make(Module *module, const Frame *frame, LLVMValueRef call, Choice *choice);

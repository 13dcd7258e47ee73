// Follows the values of a function back to the program's own terms: variables, ivars, captures and messages.
#pragma once

#include "debug_info.h"

typedef enum {
    SUBJECT_OTHER,
    SUBJECT_LOCAL,
    SUBJECT_CAPTURE,
    SUBJECT_NAMED,
    SUBJECT_SELECTOR,
    SUBJECT_NIL
} SubjectKind;

typedef struct {
    SubjectKind kind;
    const char *text;
    int indirection; // 0 for the thing itself, 1 for its address, and so on.
} Subject;

// What the functions of a module share.
typedef struct {
    const IrModule *module;
    Map *ivars;    // By "CLASS/OFFSET".
    Map *captures; // By "FUNCTION/FIELD", where the function is the block's body.
} Names;

// clang shares a helper function among blocks, __block variables or structures of one shape. This is the one in
// question.
typedef struct {
    LLVMValueRef block;    // The block's body.
    const char *cell;      // The __block variable's name.
    const char *structure; // The variable that holds the structure.
} Owner;

typedef struct {
    const Names *names;
    LLVMValueRef function;
    Owner owner;
    Map *subjects; // By value.
    Map *bodies;   // Of blocks, by the address of the literal.
    LLVMValueRef last_load;
    const Subject *just_cleared; // The variable that was set to nil since the last call, if any.
} Tracer;

Names names_of(const IrModule *module);

// A block's captures are known once the function that holds its literal has been traced.
Tracer tracer_start(const Names *names, LLVMValueRef function, Owner owner);

// Must be shown each instruction in turn, after any questions about it.
void tracer_step(Tracer *tracer, LLVMValueRef instruction);

// Null if the value cannot be traced.
const Subject *tracer_subject(const Tracer *tracer, LLVMValueRef value);

// The words for a value or, with an indirection of 1, for the variable that it points at; or null.
const char *tracer_words(const Tracer *tracer, LLVMValueRef value, int indirection);

// The message that a call sends, as "[receiver selector]", or null. The selector alone is stored too.
const char *tracer_message(const Tracer *tracer, LLVMValueRef call, const char **selector_name);

// The owner of the helper that this store installs, or that this call runs.
Owner tracer_owner(const Tracer *tracer, LLVMValueRef instruction);

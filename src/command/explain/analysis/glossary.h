// The runtime's functions that clang inserts calls to, and what each does.
#pragma once

typedef enum {
    RETURNS_OTHER,
    RETURNS_ARGUMENT, // The object that the first argument is.
    RETURNS_CONTENTS, // The object in the variable that the first argument points at.
    RETURNS_INSTANCE, // A new instance of the class that the first argument is.
    RETURNS_EXCEPTION,
} Returns;

enum { GLOSSARY_MAX_ARGUMENTS = 4 };

typedef struct {
    const char *name;
    // In this text, $N stands for argument N (from 0), and &N for the variable that it points at. A function
    // that sends a message has none.
    const char *words;
    Returns returns;
    const char *parts[2]; // The calls that the optimiser merges into this one.
} EntryPoint;

// Takes the name of a callee, which may be an intrinsic, and returns null if it is not in the glossary.
const EntryPoint *glossary_find(const char *callee);

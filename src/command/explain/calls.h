// Finds the runtime calls that clang inserted in a module, and the source line that each belongs to.
#pragma once

#include "glossary.h"
#include "ir.h"
#include "source.h"

// A bound on the instructions that are visited, where a shared helper counts once for each use.
enum { CALLS_MAX_INSTRUCTIONS = 5 * 1000 * 1000 };

typedef enum {
    FATE_KEPT,
    FATE_REMOVED,
    FATE_MERGED,  // With another call, into a third.
    FATE_INLINED, // It survives only in its function's callers.
    FATE_ADDED,
} Fate;

typedef struct {
    const char *file; // Null for the file that is explained.
    unsigned line, column;
} Position;

typedef struct Call {
    struct Call *next;
    const EntryPoint *entry;
    const char *words;
    const char *plain_words; // The same without the names of variables.
    const char *subject;     // What it acts on, or null.
    Position position;       // For an inlined call, that of the outermost caller.
    Position origin;         // Where it was written.
    const char *function;    // The function that it was written in.
    const char *context;     // If the line alone does not say when the call runs, the words that do.
    bool is_inlined, is_exceptional;
    bool is_placed; // False if clang gave it no line of its own, and it has that of its neighbour.
    Fate fate;
    const struct Call *successor; // What it became in the optimised code.
} Call;

typedef struct {
    Call *first;
    bool is_complete; // False if the bound was reached.
} Calls;

// The calls come in the order of the code. Message sends that the user wrote are left out, unless `with_sends`.
Calls calls_find(const IrModule *module, const Source *source, bool with_sends);

// Finds the runtime calls that clang inserted in a module, and the source line that each belongs to.
#pragma once

#include "debug_info.h"
#include "glossary.h"

typedef enum {
    FATE_KEPT,
    FATE_REMOVED,
    FATE_MERGED,  // With another call, into a third.
    FATE_INLINED, // It survives only in its function's callers.
    FATE_ADDED,
} Fate;

// Something that Holdfast's optimiser did to a call, or its reason for doing nothing.
typedef struct Remark {
    struct Remark *next;
    const char *action, *detail;
    size_t call_count; // How many calls of the group it is about.
} Remark;

// The remarks on a group of calls that the optimiser's notes do not tell apart, such as the releases at one brace.
typedef struct {
    Remark *first;
    size_t call_count;
} Remarks;

typedef struct Call {
    struct Call *next;
    const EntryPoint *entry;
    const char *words;
    const char *subject;  // What it acts on, or null.
    const char *selector; // For a send, if it is known.
    Position position;    // For an inlined call, that of the outermost caller.
    Position origin;      // Where it was written.
    const char *function; // The function that it was written in.
    const char *context;  // If the line alone does not say when the call runs, the words that do.
    bool is_inlined, is_exceptional, is_in_helper, is_written_send;
    bool is_placed; // False if clang gave it no line of its own, and it has that of its neighbour.
    Fate fate;
    const struct Call *successor; // What it became in the optimised code.
    const Remarks *remarks;       // Or null.
} Call;

// The calls come in the order of the code. Message sends that the user wrote are left out, unless `with_sends`.
Call *calls_find(const IrModule *module, bool with_sends);

// What a call does, without the names of variables.
const char *calls_plain_words(const Call *call);

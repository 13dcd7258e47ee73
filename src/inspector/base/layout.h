// What each word of an object is. This needs the inspector's lock, and remembers every class that it is asked about.
#pragma once
#include "inspector/base/runtime.h"

typedef enum {
    HOLD_NONE,     // weak or unretained
    HOLD_BORROWED, // not counted by the compiler, but the program may have retained the target by hand
    HOLD_POSSIBLE, // a word that looks like a pointer, or an ivar without ARC
    HOLD_STRONG,   // accounts for one of the target's count
} Hold;

typedef struct {
    size_t start, end;
    const char *name;
    Hold hold;
} Field;

typedef struct {
    Field *fields; // inherited ones too
    size_t count;
    const char *name;   // as from public_name
    bool is_collection; // one of GNUstep Base's, which retains every object that its memory points to
    bool is_invocation; // an NSInvocation
} Layout;

const Layout *layout_of(Class cls);

// The ivar that holds the byte at an offset, or null.
const Field *field_at(const Layout *layout, size_t offset);

// Null if there is none.
const Field *field_named(const Layout *layout, const char *name);

// What each word of an object is, and whether it can own what it points to.
#pragma once
#include "common/support.h"
#include "inspector/graph/origin.h"

#include <stdint.h>

typedef enum {
    HOLD_NONE,     // weak or unretained, or left over in memory that is not in use
    HOLD_BORROWED, // not counted by the compiler, but the program may have retained the target by hand
    HOLD_POSSIBLE, // a word that looks like a pointer, or an ivar without ARC
    HOLD_STRONG,   // accounts for one of the target's count
} Hold;

typedef struct {
    size_t start, end;
    const char *name;
    Hold hold;
} Field;

// How an object's own memory refers to objects that it does not retain.
typedef enum {
    BORROWER_NONE,
    BORROWER_BYTES,    // it holds the program's bytes
    BORROWER_TABLES,   // it holds observers, contexts, or elements that only the program's callbacks would retain
    BORROWER_POINTERS, // a hash table or pointer array, if its options say so
    BORROWER_MAP,      // the same for a map table's keys and for its values
} Borrower;

typedef struct Layout {
    const struct Layout *superclass;
    uintptr_t address; // of the class
    const char *class_name;
    const char *name; // what the program calls an instance: "block", or NSArray for one of Base's private subclasses
    Origin origin;
    Field *fields; // without the inherited ones
    size_t count;
    bool is_block;
    bool is_collection; // one of GNUstep Base's, which retains every object that its memory points to
    bool is_array;      // such a collection, of which only the start of the memory is in use
    bool is_string;     // one of the base classes' strings, whose memory holds characters
    bool is_invocation; // an NSInvocation
    bool is_timer, is_run_loop_mode, is_dispatch_source;
    bool has_second_count; // in which libdispatch keeps the references of pending work
    Borrower borrower;
} Layout;

// The name and the superclass are borrowed. The class's own ivars are to be added next.
Layout *layout_create(uintptr_t address, const char *class_name, Origin origin, const Layout *superclass);

// As the compiler records it. Any ivar without ARC has an unknown one.
typedef enum { OWNERSHIP_UNKNOWN, OWNERSHIP_STRONG, OWNERSHIP_NONE } Ownership;

typedef struct {
    const char *name;
    const char *type; // may be null
    size_t offset, size;
    Ownership ownership;
} IvarFacts;

// `properties` has the attribute string of each property that the class declares.
void layout_add_ivar(Layout *layout, const IvarFacts *ivar, const Words *properties);

// Whether the class has this name, or one of its superclasses does.
bool descends_from(const Layout *layout, const char *class_name);

// The ivar that holds the byte at an offset, or null.
const Field *field_at(const Layout *layout, size_t offset);

// Null if there is none.
const Field *field_named(const Layout *layout, const char *name);

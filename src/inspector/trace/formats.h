// Writes the events of a trace as text, as JSON lines or in Chrome's trace format. These need the inspector's lock.
#pragma once
#include "inspector/report/ending.h"

#define NO_COUNT SIZE_MAX

typedef struct {
    const char *class_name;
    size_t serial; // among the objects of that class
    const void *address;
} Subject;

typedef struct {
    const char *name;
    const Subject *subject; // null for a pool
    size_t count;           // after the event
    const void *variable;   // a weak one, or null
    size_t entries;         // that a pop releases
    bool begins, ends;      // the life of the object or pool
} Happening;

// Whether a library is at work for itself: with none of the program's code on the stack, or in a +initialize that the
// program's first message to a class has set off.
bool is_library_housekeeping(Stack stack);

// Adds the thread, the time and the place in the program.
void tell(const Happening *happening);

void tell_ending(const Ending *ending);

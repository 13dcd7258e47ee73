// The landing pads on an exception's way, if there are clean-ups before its handler.
//
// Each clean-up ends in _Unwind_Resume, and the system's unwinder then first asks the personality of the same frame.
// If that is one of ours, it can go straight to the next pad.
#pragma once
#include "exception/registers.h"
#include <unwind.h>

typedef struct {
    HfRegisters registers; // with the pad as the pc
    intptr_t selector;
    uintptr_t return_address; // of the call that the exception comes out of
} HfStop;

// To be freed with free().
typedef struct {
    size_t count, capacity;
    size_t reached; // no stop before this one is still on the stack
    HfStop stops[];
} HfItinerary;

// Makes the itinerary if it is null.
void hf_itinerary_append(HfItinerary **itinerary, const HfStop *stop);

__attribute__((noreturn)) void hf_land_at(const HfStop *stop, struct _Unwind_Exception *exception);

// For a personality to call first. Does not return if the frame has just run its clean-up.
void hf_itinerary_proceed(HfItinerary *itinerary, _Unwind_Action actions, struct _Unwind_Exception *exception,
                          struct _Unwind_Context *context);

#include "exception/itinerary.h"
#include "base/memory.h"

HF_EXPORT __attribute__((weak)) void __asan_handle_no_return(void);

void hf_itinerary_append(HfItinerary **itinerary, const HfStop *stop) {
    HfItinerary *list = *itinerary;
    size_t count = list ? list->count : 0;
    if (!list || count == list->capacity) {
        size_t capacity = list ? 2 * count : 4;
        *itinerary = list = hf_reallocate(list, sizeof *list + capacity * sizeof *stop);
        list->capacity = capacity;
        list->reached = 0;
    }
    list->stops[count] = *stop;
    list->count = count + 1;
}

void hf_land_at(const HfStop *stop, struct _Unwind_Exception *exception) {
    if (__asan_handle_no_return) __asan_handle_no_return();
    hf_land(exception, stop->selector, &stop->registers);
}

void hf_itinerary_proceed(HfItinerary *itinerary, _Unwind_Action actions, struct _Unwind_Exception *exception,
                          struct _Unwind_Context *context) {
    // A search means that a C++ library is throwing the exception again, from somewhere else.
    if (actions & _UA_SEARCH_PHASE) itinerary->reached = itinerary->count;
    // The system's unwinder may have run some of the clean-ups, in frames with other personalities.
    const uintptr_t stack_pointer = _Unwind_GetCFA(context);
    for (; itinerary->reached + 1 < itinerary->count; itinerary->reached++) {
        const HfStop *stop = &itinerary->stops[itinerary->reached];
        if (stop->registers.values[HF_SP] < stack_pointer) continue;
        if (stop->registers.values[HF_SP] == stack_pointer && stop->return_address != _Unwind_GetIP(context))
            hf_land_at(stop + 1, exception);
        return;
    }
}

#include "count/optimised.h"
#include "count/count.h"

#ifndef __GLIBC__
HF_EXPORT char __libc_single_threaded;
#endif

const void *__holdfast_record_chunks = (const void *)hf_record_chunks;

// Makes retains that the code had put off. Any of the objects may be nil.
HF_EXPORT void __holdfast_retain_four(id first, id second, id third, id fourth);

HF_EXPORT void __holdfast_retain_for_callers(HfDeferredRetains *list);

void __holdfast_retain_four(id first, id second, id third, id fourth) {
    hf_retain(first);
    hf_retain(second);
    hf_retain(third);
    hf_retain(fourth);
}

void __holdfast_retain_for_callers(HfDeferredRetains *list) {
    for (; list && list->count; list = list->callers) {
        for (uint64_t index = 0; index < list->count; index++) hf_retain(list->objects[index]);
        list->count = 0;
    }
}

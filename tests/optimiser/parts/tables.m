// Finds the tables by the symbols that the optimiser gives them, which is why this file sends nothing.
#include "../../../src/runtime/base/optimiser_abi.h"
#import "box.h"
#include <string.h>

#define TABLE(name)                                                                                                    \
    ({                                                                                                                 \
        extern uint64_t JOIN(entries, __LINE__)[] __asm__(".holdfast_accessors_" name);                                \
        if (strcmp(table, name) == 0) entries = JOIN(entries, __LINE__);                                               \
    })
#define JOIN(first, second) JOIN_EXPANDED(first, second)
#define JOIN_EXPANDED(first, second) first##second

uint64_t *entry_in(const char *table, Class cls) {
    uint64_t *entries = NULL;
    TABLE("11_flag");
    TABLE("12_tiny");
    TABLE("13_small");
    TABLE("14_number");
    TABLE("15_large");
    TABLE("16_text");
    TABLE("17_single");
    TABLE("18_real");
    TABLE("21_setFlag:");
    TABLE("24_setNumber:");
    TABLE("24_setSignal:");
    TABLE("28_setReal:");
    TABLE("36_next");
    TABLE("36_written");
    TABLE("46_setNext:");
    TABLE("46_setWritten:");
    TABLE("56_owner");
    TABLE("66_setOwner:");
    if (!entries) return NULL;
    uint64_t *entry = &entries[hf_class_table_index((uintptr_t)cls, ((HfClassTable *)entries)->multiplier)];
    return *entry >> HF_PAYLOAD_BITS == (uintptr_t)cls ? entry : NULL;
}

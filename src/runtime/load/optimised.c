// The constructor that the optimiser gives a file calls these, before the program's own constructors of that image.
#include "dispatch/accessor_tables.h"
#include "dispatch/cache.h"
#include "dispatch/guards.h"
#include "load/start.h"

HF_EXPORT void __holdfast_load_accessor_tables(const HfCompiledAccessor *accessors, size_t accessor_count,
                                               const HfCompiledAccessorTable *tables, size_t table_count);
HF_EXPORT void __holdfast_load_guards(const HfCompiledGuard *guards, size_t count);

void __holdfast_load_accessor_tables(const HfCompiledAccessor *accessors, size_t accessor_count,
                                     const HfCompiledAccessorTable *tables, size_t table_count) {
    // This keeps the image from being unloaded.
    hf_start_loading(accessor_count ? (const void *)accessors : tables);
    HF_HOLD(HF_CLASS_LOCK);
    hf_accessors_add(accessors, accessor_count);
    if (hf_accessor_tables_add(tables, table_count)) hf_caches_flush_if_filled();
}

// A guard assumes only methods of its own image, so no cache holds one yet.
void __holdfast_load_guards(const HfCompiledGuard *guards, size_t count) {
    hf_start_loading(guards);
    HF_HOLD(HF_CLASS_LOCK);
    for (size_t index = 0; index < count; index++) hf_guard_add(&guards[index]);
}

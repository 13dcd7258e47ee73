// The constructor that the optimiser gives a file calls this, before the program's own constructors of that image.
#include "dispatch/accessor_tables.h"
#include "dispatch/cache.h"
#include "load/start.h"

HF_EXPORT void __holdfast_load_accessors(const HfCompiledAccessor *accessors, size_t accessor_count,
                                         const HfCompiledAccessorTable *tables, size_t table_count);

void __holdfast_load_accessors(const HfCompiledAccessor *accessors, size_t accessor_count,
                               const HfCompiledAccessorTable *tables, size_t table_count) {
    // This keeps the image from being unloaded.
    hf_start_loading(accessor_count ? (const void *)accessors : tables);
    HF_HOLD(HF_CLASS_LOCK);
    hf_accessors_add(accessors, accessor_count);
    if (hf_accessor_tables_add(tables, table_count)) hf_caches_flush(Nil);
}

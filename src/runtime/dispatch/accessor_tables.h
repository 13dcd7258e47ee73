// The accessor tables of optimised code; base/optimiser_abi.h has their format.
//
// They mirror the method caches: a table has an entry only while the class's cache maps the selector to an accessor.
// So whatever makes a send miss or go elsewhere, such as +initialize or a new method, has the same effect on code that
// reads a table. Everything here needs HF_LOCK_CLASSES.
#pragma once
#include "base/optimiser_abi.h"
#include "model/class.h"

void hf_accessors_add(const HfCompiledAccessor *accessors, size_t count);

// Returns true if any is new. A cache may already hold an entry that it should mirror, so the caller flushes them all.
bool hf_accessor_tables_add(const HfCompiledAccessorTable *tables, size_t count);

// Follows the filling or change of a cache's entry. `imp` is null if sends no longer match it.
void hf_accessor_tables_update(Class cls, uintptr_t key, void *imp);

// The guards of optimised code: tables of the classes whose methods are those that the code has inlined or calls.
//
// A class enters a guard's table when its cache takes one of the guard's selectors, which it does only after
// +initialize. It leaves when that entry is flushed, or when any of the guard's methods changes.
// Everything here needs HF_LOCK_CLASSES.
#pragma once
#include "base/optimiser_abi.h"
#include "model/class.h"

void hf_guard_add(const HfCompiledGuard *compiled);

// Follows the filling or change of a cache's entry. `imp` is null if sends no longer match it.
void hf_guards_update(Class cls, uintptr_t key, void *imp);

// Follows the addition, change or withholding of a method, for the classes that have not cached it.
void hf_guards_review(Method changed);

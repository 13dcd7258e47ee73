// The target's executable and shared libraries, and their symbols.
#pragma once
#include "inspector/graph/origin.h"
#include "inspector/outside/memory.h"

#include <elfutils/libdwfl.h>

typedef struct {
    Range range;
    const char *name;
} Symbol;

typedef struct {
    Dwfl_Module *handle;
    const char *path;
    Range extent;
    uintptr_t bias;
    Ranges data; // its writable segments
    Origin origin;
    bool has_file;
    Symbol *symbols; // by address; read when they are first needed
    size_t symbol_count;
} Module;

typedef struct {
    Module *items; // by address
    size_t count;
    size_t thread_local_size; // of all their variables, in one thread
    uintptr_t layout_table;   // the address of holdfast_layout
} Modules;

// Takes the modules that have been reported to the session, and adds their constants to the memory. Fails if the
// runtime is not among them. `entry` is an address in the executable, and `label` names the target.
Modules modules_read(Dwfl *session, uintptr_t entry, Memory *memory, const char *label);

// The program's entry point, from its auxiliary vector; 0 if that has none.
uintptr_t entry_point(const void *vector, size_t size);

// These two return null if there is none.
Module *module_at(const Modules *modules, uintptr_t address);
const char *symbol_at(const Modules *modules, uintptr_t address);

// The variable or function at an address as its source calls it, or else as IMAGE+0xOFFSET.
const char *name_at(const Modules *modules, uintptr_t address);

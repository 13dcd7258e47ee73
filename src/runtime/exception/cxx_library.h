// The C++ libraries in the process, libstdc++ or libc++abi, which the runtime uses if they are there and never links.
#pragma once
#include "exception/cxx_symbols.h"
#include "model/image.h"

// Permanent, as is the library once it has been found.
typedef struct HfCxxLibrary {
    HfCxxSymbols symbols;
    bool is_llvm;           // libc++abi, rather than libstdc++
    HfTypeInfo object_type; // the type of every object that we throw through this library
    _Atomic bool watching_terminate;
    HfTerminateHandler *_Atomic next_terminate;
    struct HfCxxLibrary *next;
} HfCxxLibrary;

// The library that the code at this address uses, or null. A plug-in may have one when the program has none.
HfCxxLibrary *hf_cxx_library_at(const void *code);

// The library that has this personality, or null.
HfCxxLibrary *hf_cxx_library_with(HfPersonality *personality);

// False if some code may use another library than the one that the runtime was linked or loaded with.
bool hf_cxx_has_one_library(void);

// For an image's constructor. Asking the dynamic linker later, in a throw, would wait for any dlopen in progress, and
// a +load in that may be waiting for the thrower.
void hf_cxx_library_find_for(const HfImage *image);

// The chain of the libraries found so far. Any library with an exception that our frames have caught is among them.
HF_HIDDEN extern HfCxxLibrary *_Atomic hf_cxx_libraries;

// The name of each library's `object_type`. No C++ type can have it.
HF_HIDDEN extern const char hf_cxx_object_type_name[];

// Whether the std::type_info objects with this table of methods are libc++abi's.
bool hf_cxx_types_are_llvm(const void *const *methods);

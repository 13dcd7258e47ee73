// Works out from clang's arguments what they ask it to do, as far as our own flags depend on that.
#pragma once

#include "common/support.h"

typedef enum {
    PRODUCT_UNLINKED, // Objects, assembly, precompiled headers, or an answer such as the version.
    PRODUCT_LIBRARY,
    PRODUCT_EXECUTABLE,
} Product;

typedef struct {
    Product product;
    Words inputs;              // The files to compile or link.
    const char *header;        // One of them that clang would precompile.
    const char *stray;         // The first that is neither source nor prebuilt code, going by its suffix.
    size_t source_count;       // How many of them are compiled.
    const char *optimisation;  // The last -O flag, or null if there is none or it is -O0.
    bool stops_early;          // -c, -E and the like
    bool has_output;           // -o
    bool has_cxx_source;       // C++ or Objective-C++
    bool has_prebuilt_code;    // Objects or libraries, which may have come from C++.
    bool names_shared_library; // Or one that may be shared, other than the C library's.
    bool omits_cxx_library;    // -nostdlib++ and the like
    bool is_static;            // -static or -static-pie
    bool forbids_warnings;     // -Werror
    bool uses_libcxx;
    bool reads_standard_input;
    bool collects_sections; // --gc-sections
    bool loads_objective_c; // -ObjC
    bool uses_lto;
    bool loads_all;        // -all_load
    Words library_folders; // -L
    Words linker_choice;   // The options that decide which linker runs.
} Job;

// Reads response files too.
Job job_from_arguments(const Words *arguments);

bool job_may_need_cxx_library(const Job *job);

// Returns the arguments with each @FILE replaced by the words in it.
Words expand_response_files(const Words *arguments);

// Whether the next argument belongs to this one.
bool option_takes_value(const char *option);

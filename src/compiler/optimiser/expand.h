// Puts the choices of choice.h in the place of a function's calls, and goes on with the code that this brings in.
#pragma once
#include "optimiser/module.h"

// A function has two regions, and each is taken whole or not at all.
typedef enum { REGION_LOOPS = 1, REGION_REST = 2 } Regions;

typedef struct {
    LLVMValueRef call;
    const Frame *frame;
    Parameters held; // the arguments that stay alive throughout the call
    bool is_in_loop;
} Site;

typedef struct {
    Site *items;
    unsigned count, capacity;
} Sites;

// The frame of a function's own body.
Frame expand_root_frame(const Module *module, LLVMValueRef function);

// The calls that run unless an exception is thrown, without `held`. The caller frees `items`.
Sites expand_find_sites(LLVMValueRef function, const Frame *root);

// `room` is about how many instructions inlining may add. Returns false if nothing has changed.
bool expand_calls(Module *module, LLVMValueRef function, Regions regions, unsigned room);

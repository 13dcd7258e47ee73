// The calls in a function, with what is known around each.
#pragma once
#include "optimiser/module.h"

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
Frame sites_root_frame(const Module *module, LLVMValueRef function);

// The calls that run unless an exception is thrown, without `held`. The caller frees `items`.
Sites sites_find(LLVMValueRef function, const Frame *root);

// The frame of `code`, which is the function itself or a copy of it.
Frame sites_frame_of(const Module *module, LLVMValueRef function, LLVMValueRef code);

void sites_add(Sites *sites, Site site);

// `blocks` are in reverse post-order.
void sites_add_in(Sites *sites, const IrValues *blocks, const Frame *frame);

// Sets `held` from the site at `first` on. That has to be done before the code around the calls changes.
void sites_find_held_arguments(Sites *sites, unsigned first);

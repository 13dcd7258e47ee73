// The layout of a block, and the calls that compiled helpers and libdispatch make.
#pragma once
#include "blocks_runtime.h"

OBJC_API_BEGIN

/// The two helpers are present only if bit 25 of the block's flags is set, and `encoding` only if bit 30 is.
struct Block_descriptor {
    unsigned long reserved;
    unsigned long size;
    void (*_Nullable copy_helper)(void *to, void *from);
    void (*_Nullable dispose_helper)(void *block);
    const char *_Nullable encoding;
};

/// The start of every block. Its captured variables follow.
struct Block_layout {
    void *isa;
    int flags;
    int reserved;
    void (*invoke)(void *block, ...);
    struct Block_descriptor *descriptor;
};

/// Retains a block and returns true, unless it is dying.
bool _Block_tryRetain(const void *block);
/// Whether the last reference to a block has been released.
bool _Block_isDeallocating(const void *block);
/// Copies a captured object, block or __block variable, as `kind` says, into the field at `to`.
void _Block_object_assign(void *to, const void *_Nullable object, int kind);
/// Undoes _Block_object_assign.
void _Block_object_dispose(const void *_Nullable object, int kind);

OBJC_API_END

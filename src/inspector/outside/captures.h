// Which of its captures a block retains. The GNUstep ABI has no table of that, but clang spells it out in the name of
// the block's copy helper, so that blocks which capture alike can share one.
#pragma once
#include "common/map.h"
#include "inspector/graph/node.h"
#include "inspector/outside/target.h"

// It starts out as {target}.
typedef struct {
    const Target *target;
    Map known; // by descriptor
} Captures;

// As `capture` in GraphSource.
Hold capture_hold(Captures *captures, const Node *block, size_t word);

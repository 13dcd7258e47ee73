// A node dominates another if every path from a root to the other passes through it: it alone keeps the other alive.
#pragma once
#include "owners.h"

typedef struct {
    NodeIndex *nearest; // by node: its nearest dominator, or NO_NODE if it has none
    NodeIndex *order;   // the live nodes, each after its dominators
    NodeIndex count;
} Dominators;

Dominators dominators_find(const Owners *owners);

// The text of the target's strings.
#pragma once
#include "inspector/graph/node.h"
#include "inspector/outside/memory.h"

// Returns up to `most` of a string's first characters as new UTF-8, or null if the node is no string that we can read.
char *string_text(const Memory *memory, const Node *node, size_t most);

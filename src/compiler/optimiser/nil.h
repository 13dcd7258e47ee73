// What becomes of a send to nil when the send has a way around it.
//
// A receiver that gets several messages is rarely nil, and the fast version gains from ruling that out once. Any other
// may well be, as in `node.left.height`, so it stays in the fast version.
#pragma once
#include "optimiser/detour.h"
#include "optimiser/sends.h"

// The guard comes between these two. After the second, the receiver is not nil.
Detour nil_open_send(const Send *send, DetourKind kind);
void nil_skip_send(Detour *detour, const Send *send);

// Decides how a site uses the code that was chosen for it: inlined or called, and in which variant.
#pragma once
#include "optimiser/choice.h"
#include "optimiser/sites.h"

typedef enum { USE_INLINE, USE_CALL, USE_CALL_WITH_RETAINS } Use;

// `only` is null if the site may run any of several bodies. `room` is how many instructions may still be inlined.
Use use_choose(Module *module, const Site *site, const Choice *choice, const Body *only, unsigned room);

// Whether its variables are too large to add to the frame of the site's function.
bool use_needs_own_frame(const Site *site, const Body *body);

// What inlining it takes of the room.
unsigned use_inlining_cost(const Body *body);

Variant *use_variant(const Site *site, Body *body, Use use);

// False if the call is a send whose methods all ignore their selector.
bool use_needs_selector(const Choice *choice);

// Gives the calls of a listing the remarks that Holdfast's optimiser left in a module.
#pragma once

#include "calls.h"

// Returns the calls, followed by those that only the remarks know of, which come from inlined methods. Unless
// `with_sends`, the sends that have no remark are dropped.
Call *remarks_attach(const IrModule *module, Call *calls, bool with_sends);

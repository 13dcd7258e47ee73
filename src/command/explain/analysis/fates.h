// Works out what the optimiser did with each call, by comparing the code before and after it ran.
#pragma once

#include "calls.h"

// Sets the fates of the calls in `before`, and returns them followed by the calls that only `after` has. Those that
// are kept or added are exactly the calls of `after`. Both lists are consumed.
Call *fates_compare(Call *before, Call *after);

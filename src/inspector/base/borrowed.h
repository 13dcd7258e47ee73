// All that the inspector takes from the other parts: the runtime's private interface, which brings its names for
// compiler extensions, and the common helpers for memory, strings and JSON.
#pragma once
#include "base/observer.h"
#include "common/json.h"
#include "common/support.h"

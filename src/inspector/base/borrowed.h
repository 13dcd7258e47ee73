// All that the inspector takes from the other parts: the runtime's private interface, which brings its names for
// compiler extensions, and the command's helpers for memory, strings and JSON.
#pragma once
#include "base/observer.h"
#include "command/json.h"
#include "command/support.h"

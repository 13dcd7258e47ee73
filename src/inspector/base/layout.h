// The layouts of this process's classes. This needs the inspector's lock, and remembers every class that it is asked
// about.
#pragma once
#include "inspector/base/runtime.h"
#include "inspector/graph/layout.h"

const Layout *layout_of(Class cls);

// Another name for <objc/runtime.h>.
#pragma once
#include "runtime.h"

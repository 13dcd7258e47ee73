// Reflection on images is declared in <objc/runtime.h>, and their table in model/image.h.
#pragma once
#include "model/image.h"

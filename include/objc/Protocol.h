// The class of the objects that @protocol(...) gives.
#pragma once
#include "Object.h"

#ifdef __OBJC__
@interface Protocol : Object
@end
#endif

// The class of the objects that @protocol(...) gives. The built-in base classes move it under NSObject.
#pragma once
#include "Object.h"

#ifdef __OBJC__
@interface Protocol : Object
@end
#endif

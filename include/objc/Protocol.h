// The class of the objects that @protocol(...) gives. A Foundation moves it under NSObject.
#pragma once
#include "Object.h"

#ifdef __OBJC__
@interface Protocol : Object
@end
#endif

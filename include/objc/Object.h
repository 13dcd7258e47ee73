// The runtime's own root class, which has no methods.
#pragma once
#include "runtime.h"

#ifdef __OBJC__
OBJC_ROOT_CLASS
@interface Object {
    Class isa;
}
@end
#endif

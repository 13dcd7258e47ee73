// What GNUstep Base expects the runtime to do for its classes.
#pragma once
#include "model/class.h"

// Called for each class once its image's classes and categories are in place, before any of their +load methods, with
// no lock held. It changes only classes of that image.
void hf_foundation_adapt(Class cls);

// What the runtime has to know about a Foundation's classes.
#pragma once
#include "model/class.h"

// Looks for those classes. Called after classes have been linked, before their +load methods, with no lock held.
void hf_foundation_adapt(void);

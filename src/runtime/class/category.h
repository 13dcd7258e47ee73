#pragma once
#include "model/class.h"

// Adds a category's methods, protocols and properties to a linked class. Needs HF_LOCK_CLASSES.
void hf_category_attach(const struct objc_category *category, Class cls);

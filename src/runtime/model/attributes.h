// The attribute strings of properties, such as T@"NSString",C,N,V_name.
#pragma once
#include <objc/runtime.h>

// The string for these attributes, to be freed with free(). A null value counts as an empty one, and a name longer
// than one character is quoted.
char *hf_attributes_join(const objc_property_attribute_t *attributes, unsigned count);

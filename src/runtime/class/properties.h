// Lists of properties, which classes and protocols share.
#pragma once
#include "model/class.h"

// `list` may be null. Needs HF_LOCK_CLASSES.
void hf_class_push_properties(Class cls, HfPropertyList *list);

// These follow a chain of lists, which may be empty.
objc_property_t hf_properties_find(HfPropertyList *list, const char *name);
objc_property_t *hf_properties_copy(HfPropertyList *list, unsigned *out_count);

// A list of one property, to be freed with free().
HfPropertyList *hf_property_list_of(const char *name, const char *attributes);

// The attributes as one string that lasts for ever. Equal strings are shared.
const char *hf_lasting_attributes(const objc_property_attribute_t *attributes, unsigned count);

// A class's own methods. Everything here needs HF_LOCK_CLASSES.
#pragma once
#include "model/class.h"

// `key` comes from hf_selector_key. Null if there is no such method.
Method hf_class_own_method(Class cls, const char *key);
Method hf_class_inherited_method(Class cls, const char *key);

// Gives the class a list, which may be null, that overrides those it has. No cache hears of it.
void hf_class_push_methods(Class cls, HfMethodList *list);

// An unattached list, to be freed with free().
HfMethodList *hf_method_list_create(size_t count);

// The class or metaclass whose list holds this method.
Class hf_method_owner(Method method);

void hf_class_drop_method_index(Class cls);

// Changing a class's methods. Everything here needs HF_LOCK_CLASSES.
#pragma once
#include "model/class.h"

// Gives the class a list, which may be null, that overrides those it has, and corrects caches and fast paths.
void hf_class_add_methods(Class cls, HfMethodList *list);

// A list of one method, to be freed with free(). `selector` comes from hf_method_selector.
HfMethodList *hf_method_list_of(SEL selector, IMP imp);

// All the methods of a class as one list, to be freed with free(). Those that override come first.
HfMethodList *hf_methods_copy(Class cls);

// The lasting, typed selector for a new method. May be called with or without the lock.
SEL hf_method_selector(SEL name, const char *types);

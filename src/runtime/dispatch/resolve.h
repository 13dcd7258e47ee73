// Offering a missing method to +resolveInstanceMethod: or +resolveClassMethod:.
#pragma once
#include "model/class.h"

// Returns true once the resolver has answered, or if the class has none; a method that is still missing then is not
// worth offering again. Returns false if the resolver cannot be asked now: the class is under construction, or the
// question comes from inside the resolver. What the resolver returns is ignored, as on Apple's runtime.
bool hf_offer_to_resolver(Class cls, SEL selector);

// To be called after `cls` gains or changes a method. A new resolver is offered what the old one declined. Needs
// HF_LOCK_CLASSES.
void hf_resolver_method_changed(Class cls, const char *name);

void hf_resolvers_each(void (*visit)(const char *name));

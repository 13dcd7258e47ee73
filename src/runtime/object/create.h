// Making instances.
#pragma once
#include "model/object.h"

// Zeroed, with its isa set and no constructor run. Nil if memory has run out.
id hf_instance_allocate(Class cls, size_t extra_bytes);

// Takes the class off the fast paths, which expect a header before every instance.
void hf_class_allow_headerless_instances(Class cls);

// Once objc_constructInstance has been used, the function must be called before an object gets a new class.
HF_HIDDEN extern _Atomic bool hf_any_constructed;
void hf_instance_will_become(id object, Class cls);

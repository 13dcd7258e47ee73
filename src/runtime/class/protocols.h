// The protocols that a class adopts.
#pragma once
#include "model/class.h"

// Registers the protocols of `list`, which may be null, and adds them to the class. Needs HF_LOCK_CLASSES.
void hf_class_push_protocols(Class cls, HfProtocolList *list);

// A list of one protocol, to be freed with free().
HfProtocolList *hf_protocol_list_of(Protocol *protocol);

// class_conformsToProtocol asks superclasses too, as libobjc2's does and GNUstep Base relies on. Apple's does not.
HF_HIDDEN extern bool hf_conformance_is_inherited;

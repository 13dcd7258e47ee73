// The protocols that a class adopts.
#pragma once
#include "model/class.h"

// Registers the protocols of `list`, which may be null, and adds them to the class. Needs HF_LOCK_CLASSES.
void hf_class_push_protocols(Class cls, HfProtocolList *list);

// A list of one protocol, to be freed with free().
HfProtocolList *hf_protocol_list_of(Protocol *protocol);

// True if the class itself or one of its categories adopts the protocol, directly or through another. Either may be
// null.
bool hf_class_declares_protocol(Class cls, const Protocol *protocol);

// The table of protocols. Every image has its own copy of each protocol that it mentions, and the first to be
// registered stands for them all.
#pragma once
#include "model/class.h"

// The class of every registered protocol.
HF_HIDDEN extern Class hf_protocol_class;

// Takes no lock.
Protocol *hf_protocol_named(const char *name);

// The rest need HF_LOCK_CLASSES.

// Returns the protocol that stands for this name, which is `protocol` if it is the first.
Protocol *hf_protocol_register(Protocol *protocol);

// Registers each protocol of a list, which may be null, and leaves only the ones that stand for their names in it.
void hf_protocol_list_register(HfProtocolList *list);

Protocol **hf_protocols_copy(unsigned *out_count);

// What happens to a message that its receiver has no method for.
#pragma once
#include "dispatch/lookup.h"

// Returns the function to jump to, having perhaps changed the receiver, or does not return. `may_retry` is false when
// the receiver's own method must not be considered, as for a super send.
IMP hf_forward(HfMessage *message, bool may_retry);

bool hf_forward_handler_is_set(void);

// For the assembly: _objc_msgForward_stret calls the first, and _objc_msgForward the second.
IMP hf_forward_message(HfMessage *message);
IMP hf_forward_registers(void **registers);

// Calls into user code that must not be repeated from inside themselves. A hook that is asked about a name may well
// look the same name up.
#pragma once
#include "base/compiler.h"

// A call in progress, on the stack of the thread that makes it.
typedef struct HfCall {
    const void *subject; // what tells this kind of call from others, compared by address
    const char *name;
    struct HfCall *outer;
} HfCall;

// The call with this subject and name that this thread is inside of, or null.
HfCall *hf_call_find(const void *subject, const char *name);

// Calls end in the reverse of the order in which they began. Use the second with HF_ON_EXIT.
void hf_call_begin(HfCall *call);
void hf_call_end(const HfCall *call);

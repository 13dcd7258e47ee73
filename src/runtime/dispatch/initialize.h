// +initialize: sent once to each class, after its superclass's and before any other message.
#pragma once
#include "model/class.h"

// Returns once the calling thread may message the class or metaclass. That is usually when +initialize has finished,
// and then the class is HF_READY. It is earlier for the thread that runs +initialize, and for one that it is waiting
// for.
void hf_initialize(Class cls);

// For the child of a fork, where the waiting threads no longer exist.
void hf_initialize_forget_waiters(void);

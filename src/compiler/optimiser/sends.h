// Recognises the sends that could be to an accessor. A wrong guess costs only a check that always fails.
#pragma once
#include "optimiser/methods.h"

// The arguments of a send.
enum { SEND_RECEIVER, SEND_SELECTOR, SEND_VALUE };

typedef struct {
    LLVMValueRef call;
    const char *selector;
    unsigned operation, type; // their sum is the kind of access
} Send;

// False if the instruction is no such send.
bool send_read(LLVMValueRef call, const Methods *methods, Send *send);

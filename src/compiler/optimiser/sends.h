// Recognises the sends whose selector is a constant.
#pragma once
#include "optimiser/code.h"

// What ARC has the caller do with a returned object.
typedef enum { CLAIM_NONE, CLAIM_RETAIN, CLAIM_DISCARD, CLAIM_UNKNOWN } Claim;

typedef struct {
    LLVMValueRef call, receiver;
    unsigned receiver_index; // the selector comes next; the address of a large result may come first
    const char *selector;
    LLVMValueRef super_lookup; // for a message to super in the GNUstep ABI, the call that finds its method
} Send;

// False if the instruction is no such send.
bool send_read(LLVMValueRef call, Send *send);

bool send_loads_selector(LLVMValueRef load);

// For a send that has become rare: it loads its selector itself, so that no register is kept for that.
void send_reload_selector(const Send *send);

// These two are for any call.
Claim send_claim(LLVMValueRef call);
// The hand-over of a returned object needs the claim, or the return to a caller that claims, right after the call.
bool send_result_may_be_handed_over(LLVMValueRef call);

unsigned send_self_parameter(LLVMValueRef method);

// As in ARC's families of methods, "newItem" is of the family "new" and "newest" is not.
bool selector_has_family(const char *selector, const char *family);

// method_invoke is a send with a Method in the place of the selector.
#include "dispatch/lookup.h"

// The assembly calls this with the arguments saved, and jumps to the result.
HF_HIDDEN IMP hf_prepare_invoke(HfMessage *message);

IMP hf_prepare_invoke(HfMessage *message) {
    Method method = (Method)message->selector;
    message->selector = hf_selector_untyped(method->selector);
    return hf_method_imp(method);
}

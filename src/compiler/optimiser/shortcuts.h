// Ways around the runtime's calls that only rarely run the program's code: allocation, NSObject's -init, weak
// variables and atomic properties. On their usual path, earlier checks stay good and deferred retains stay deferred.
#pragma once
#include "optimiser/receivers.h"
#include "optimiser/sends.h"

bool shortcut_exists_for_send(const Classes *classes, const Send *send, Guess receiver);

// Sets `receiver` to the class that an allocation is for.
bool shortcut_exists_for_call(Classes *classes, const Frame *frame, LLVMValueRef call, Guess *receiver);

// `send` has no selector if the call is no send. Returns a send of -init that has been added, or null.
LLVMValueRef shortcut_build(const Classes *classes, const Send *send, Guess receiver);

// Builds the class at which a message to super begins its search.
LLVMValueRef shortcut_build_superclass(LLVMBuilderRef builder, const Send *send);

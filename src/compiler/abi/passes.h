// The passes that make clang's code for either ABI behave as on the Mac, and link with code of the other. Each leaves a
// module that it has already seen as it is, since bitcode can be compiled again.
#pragma once
#include <llvm-c/Types.h>

// Makes code of the GNUstep ABI use the one registered selector of each name.
void hf_unique_selectors(LLVMModuleRef module);

// Makes `_cmd` the registered selector, whatever the caller passed.
void hf_register_cmd(LLVMModuleRef module);

// Makes a message to super start from the superclass that the class has at that moment.
void hf_follow_superclass(LLVMModuleRef module);

// Takes direct methods out of the method lists of the GNUstep ABI.
void hf_unlist_direct_methods(LLVMModuleRef module);

// Gives the string literals of Apple's ABI, and those of CFSTR, the form of the GNUstep ABI's.
void hf_convert_literals(LLVMModuleRef module);

// Give each class and ivar the symbols by which the other ABI knows it.
void hf_name_classes(LLVMModuleRef module);
void hf_name_ivars(LLVMModuleRef module);

// With -flto, lowers the ARC intrinsics that the linker's code generator does not know.
void hf_prepare_arc_for_linker(LLVMModuleRef module);

// Makes -fno-plt apply to the runtime's functions.
void hf_bypass_plt(LLVMModuleRef module);

// Keeps LLVM from moving a release before the retain of another object.
void hf_retain_before_stores(LLVMModuleRef module);

// Keeps LLVM from moving the autorelease of a result before other releases.
void hf_keep_autorelease_last(LLVMModuleRef module);

// The functions that the system's unwinder calls for each frame that clang compiled as Objective-C.
#pragma once
#include "exception/cxx_library.h"

HF_EXPORT HfPersonality __gnustep_objc_personality_v0, __gnustep_objcxx_personality_v0;
// Apple's ABI has one for both Objective-C and Objective-C++.
HF_EXPORT HfPersonality __objc_personality_v0;

// This folder holds what code written for GNUstep expects and Apple's runtime does not do. The other folders have
// Apple's behaviour.
//
// One rule picks between the two: behaviour follows the image that asks, by what that image was built with. So no
// answer changes because another image is loaded. The rule takes two forms:
//
// - A call that is written in the source has a symbol for each meaning, and the headers choose: see OBJC_APPLE_FORM.
// - A call that the compiler emits has one symbol, so the runtime finds the calling image and asks the function below.
//   So does reflection that returns a selector, since the compiler decides which kind an image has: see
//   hf_selector_for_reflection.
//
// Where one behaviour serves both kinds of code, nothing is picked: see the proxy hook in dispatch/forward.c, and the
// setters of copy properties in object/accessors.c.
#pragma once
#include "model/image.h"

// True if the code at `caller` counts references by hand and was written for GNUstep: its image has no ARC code, and
// either links GNUstep Base or was built for libobjc2.
bool hf_is_manual_gnustep_code(const void *caller);

// Hides NSObject's -compare:, which Apple's lacks and the patched Base does not implement.
// A declaration cannot be taken back, so it gets another name while Base's header is read.
#ifndef HOLDFAST_NSOBJECT_GNUSTEPBASE_H
#define HOLDFAST_NSOBJECT_GNUSTEPBASE_H

#pragma push_macro("compare")
#undef compare
#define compare holdfast_unimplemented_compare
#include_next <GNUstepBase/NSObject+GNUstepBase.h>
#pragma pop_macro("compare")

#endif

// Block_copy and Block_release, under the header name that clang's blocks specification gives them.
#pragma once
#include "objc/blocks_runtime.h"

OBJC_API_BEGIN

/// The class of a block that captures nothing. Its address is the isa of such a block.
extern void *_Null_unspecified _NSConcreteGlobalBlock[];
/// The class of a block that is on the stack.
extern void *_Null_unspecified _NSConcreteStackBlock[];

OBJC_API_END

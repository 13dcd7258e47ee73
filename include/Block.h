// Block_copy and Block_release, under the header name that clang's blocks specification gives them.
#pragma once
#include "objc/blocks_runtime.h"

// Which compiler the command runs.
#pragma once

#include "common/support.h"

// The words of $OBJC, or else `clang`. The caller frees the list.
Words clang_command(void);

// GNUstep Base takes MAC_OS_X_VERSION_MAX_ALLOWED for a request to hide its extensions, which its own headers and
// macros use. So it must not see our definition, whichever header a file includes first.
#ifndef HOLDFAST_GSVERSIONMACROS_H
#define HOLDFAST_GSVERSIONMACROS_H
#include <MacTypes.h>

// Base leaves these two types alone if it finds the macros.
#define UTF32Char UTF32Char
#define OSTYPE_DECLARED

#pragma push_macro("MAC_OS_X_VERSION_MAX_ALLOWED")
#undef MAC_OS_X_VERSION_MAX_ALLOWED
#include_next <GNUstepBase/GSVersionMacros.h>
#pragma pop_macro("MAC_OS_X_VERSION_MAX_ALLOWED")

#endif

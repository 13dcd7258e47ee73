// CGFloat and the structures of geometry, which GNUstep Base defines.
#include <CoreFoundation/CFBase.h>
#include <CoreFoundation/CFCGTypes.h>

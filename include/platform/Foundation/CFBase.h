// The small base's name for <CoreFoundation/CFBase.h>.
#include <Foundation/NSObjCRuntime.h>

// The annotations that name Apple's systems and releases. They have no effect here.
#ifndef __OS_AVAILABILITY__
#define __OS_AVAILABILITY__
#include <Availability.h>

#define API_TO_BE_DEPRECATED 100000

#define API_AVAILABLE(...)
#define API_AVAILABLE_BEGIN(...)
#define API_DEPRECATED(...)
#define API_DEPRECATED_BEGIN(...)
#define API_DEPRECATED_WITH_REPLACEMENT(...)
#define API_DEPRECATED_WITH_REPLACEMENT_BEGIN(...)
#define API_UNAVAILABLE(...)
#define API_UNAVAILABLE_BEGIN(...)
#define API_AVAILABLE_END
#define API_DEPRECATED_END
#define API_DEPRECATED_WITH_REPLACEMENT_END
#define API_UNAVAILABLE_END

#endif

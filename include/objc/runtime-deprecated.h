// The names that GCC's runtime had for finding classes, which libobjc2 keeps.
#pragma once
#include "runtime.h"

OBJC_API_BEGIN

/// objc_getClass.
Class _Nullable objc_get_class(const char *_Nullable name);
/// objc_lookUpClass.
Class _Nullable objc_lookup_class(const char *_Nullable name);
/// objc_getMetaClass.
Class _Nullable objc_get_meta_class(const char *_Nullable name);

OBJC_API_END

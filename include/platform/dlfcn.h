// dladdr and RTLD_NEXT need no _GNU_SOURCE on a Mac.
#include <features.h>

#pragma push_macro("__USE_GNU")
#if defined(__USE_MISC) && !defined(__USE_GNU)
#define __USE_GNU 1
#endif
#include_next <dlfcn.h>
#pragma pop_macro("__USE_GNU")

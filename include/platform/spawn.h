// The system's header has a member named __used, which is a macro of <sys/cdefs.h> here.
#include <sys/cdefs.h>
#pragma push_macro("__used")
#undef __used
#include_next <spawn.h>
#pragma pop_macro("__used")

// The system's header has a member named __unused, which is a macro of <sys/cdefs.h> here.
#include <sys/cdefs.h>
#pragma push_macro("__unused")
#undef __unused
#include_next <asm/ucontext.h>
#pragma pop_macro("__unused")

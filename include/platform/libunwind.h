// Walking the calling thread's stack, which Darwin's C library offers. An installed libunwind does more, and is used
// instead.
#if __has_include_next(<libunwind.h>) && !defined(HOLDFAST_OWN_LIBUNWIND)
#include_next <libunwind.h>
#elif !defined(__LIBUNWIND__)
#define __LIBUNWIND__
#include <stdint.h>
#include <sys/cdefs.h>

enum { UNW_ESUCCESS = 0, UNW_EBADREG = -6542 };
enum { UNW_REG_IP = -1, UNW_REG_SP = -2 };

typedef uintptr_t unw_word_t;
typedef int unw_regnum_t;
typedef struct {
    struct {
        unw_word_t ip, sp;
    } frame, caller;
} unw_context_t, unw_cursor_t;

__BEGIN_DECLS
// The symbols have names of their own, because another part of the program may use a real libunwind.
int unw_getcontext(unw_context_t *context) __asm__("holdfast_unw_getcontext");
int unw_init_local(unw_cursor_t *cursor, unw_context_t *context) __asm__("holdfast_unw_init_local");
/// Moves to the caller's frame and returns 1, or returns 0 if there is none.
int unw_step(unw_cursor_t *cursor) __asm__("holdfast_unw_step");
/// Only UNW_REG_IP and UNW_REG_SP can be read.
int unw_get_reg(unw_cursor_t *cursor, unw_regnum_t number, unw_word_t *value) __asm__("holdfast_unw_get_reg");
__END_DECLS

#endif

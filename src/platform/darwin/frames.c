// libunwind's cursor, on the unwinder that exceptions use. That one only walks a whole stack, so each step finds its
// place again. The function that made the context has moved on by then, which is why a cursor knows its caller too.
#define HOLDFAST_OWN_LIBUNWIND
#include <libunwind.h>
#include <stdbool.h>
#include <unwind.h>

typedef struct {
    unw_cursor_t *cursor;
    bool is_past_frame;
} Walk;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *context) {
    Walk *walk = context;
    unw_cursor_t *cursor = walk->cursor;
    unw_word_t ip = _Unwind_GetIP(frame), sp = _Unwind_GetCFA(frame);
    if (walk->is_past_frame) {
        cursor->caller.ip = ip;
        cursor->caller.sp = sp;
        return _URC_END_OF_STACK;
    }
    walk->is_past_frame = ip == cursor->frame.ip && sp >= cursor->frame.sp;
    if (walk->is_past_frame) cursor->frame.sp = sp;
    return _URC_NO_REASON;
}

// The cursor's frame is the first with its address that is no deeper than its stack pointer.
static void find_caller(unw_cursor_t *cursor) {
    cursor->caller.ip = 0;
    _Unwind_Backtrace(visit_frame, &(Walk){.cursor = cursor});
}

int unw_getcontext(unw_context_t *context) {
    context->frame.ip = (unw_word_t)__builtin_return_address(0);
    context->frame.sp = 0;
    find_caller(context);
    return UNW_ESUCCESS;
}

int unw_init_local(unw_cursor_t *cursor, unw_context_t *context) {
    *cursor = *context;
    return UNW_ESUCCESS;
}

int unw_step(unw_cursor_t *cursor) {
    if (!cursor->caller.ip) return 0;
    cursor->frame = cursor->caller;
    find_caller(cursor);
    return 1;
}

int unw_get_reg(unw_cursor_t *cursor, unw_regnum_t number, unw_word_t *value) {
    if (number != UNW_REG_IP && number != UNW_REG_SP) return UNW_EBADREG;
    *value = number == UNW_REG_IP ? cursor->frame.ip : cursor->frame.sp;
    return UNW_ESUCCESS;
}

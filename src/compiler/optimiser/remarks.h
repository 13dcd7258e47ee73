// Tells `holdfast explain` what the optimiser did to a call, or why it left the call alone.
#pragma once
#include <llvm-c/Types.h>
#include <stdbool.h>

// A new kind needs a word in remarks.c, and a row in the documentation of explain.
typedef enum {
    REMARK_INLINED,  // A send: the method's body runs in its place, behind a check.
    REMARK_DIRECT,   // A send: the method is called directly, behind a check.
    REMARK_BYPASSED, // A send: the caller does the accessor's load or store, behind a check.
    REMARK_EXPANDED, // Either: the runtime's fast path runs in its place.
    REMARK_DEFERRED, // A runtime call: it is made only on the paths that need it.
    REMARK_LEFT,     // Either: it is unchanged, and the detail says why.
    REMARK_KIND_COUNT
} RemarkKind;

// Records a remark about a call or invoke, which must still have its callee, arguments and debug location. The rest of
// the arguments are printf's, for a detail such as "-[Node next]" or "no class in this file implements it". They are
// not evaluated unless explain asked for remarks. A call may get several remarks, and REMARK_LEFT is shown only if it
// gets no other kind.
#define remark(call, kind, ...) (remarks_are_wanted ? remarks_add(call, kind, __VA_ARGS__) : (void)0)

extern bool remarks_are_wanted;

__attribute__((format(printf, 3, 4))) void remarks_add(LLVMValueRef call, RemarkKind kind, const char *format, ...);

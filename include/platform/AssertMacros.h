// Checks that jump to a label. Only the names with two underscores are here, as in Apple's SDKs since 10.13, and as in
// their production builds a failure prints nothing and __Check evaluates nothing.
#ifndef __ASSERTMACROS__
#define __ASSERTMACROS__

#define __Check(condition) ((void)0)
#define __Check_String(condition, message) ((void)0)
#define __Check_noErr(status) ((void)0)
#define __Check_Compile_Time(condition) _Static_assert(condition, #condition)
#define __Verify(condition) ((void)(condition))
#define __Verify_noErr(status) ((void)(status))

#define __Require_Action(condition, label, action)                                                                     \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            action;                                                                                                    \
            goto label;                                                                                                \
        }                                                                                                              \
    } while (0)
#define __Require(condition, label) __Require_Action(condition, label, )
#define __Require_Quiet __Require
#define __Require_Action_Quiet __Require_Action
#define __Require_String(condition, label, message) __Require(condition, label)
#define __Require_noErr(status, label) __Require((status) == 0, label)
#define __Require_noErr_Quiet __Require_noErr
#define __Require_noErr_Action(status, label, action) __Require_Action((status) == 0, label, action)
#define __Require_noErr_Action_Quiet __Require_noErr_Action

#endif

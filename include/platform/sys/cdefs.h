// Adds the attributes that Darwin's <sys/cdefs.h> names. Every header of the C library includes this one.
#include_next <sys/cdefs.h>

#ifndef HOLDFAST_SYS_CDEFS_H
#define HOLDFAST_SYS_CDEFS_H

#ifndef __unused
#define __unused __attribute__((__unused__))
#endif
#ifndef __used
#define __used __attribute__((__used__))
#endif
#ifndef __deprecated
#define __deprecated __attribute__((__deprecated__))
#endif
#ifndef __dead2
#define __dead2 __attribute__((__noreturn__))
#endif
#ifndef __pure2
#define __pure2 __attribute__((__const__))
#endif
#ifndef __printflike
#define __printflike(format, first) __attribute__((__format__(__printf__, format, first)))
#endif
#define __scanflike(format, first) __attribute__((__format__(__scanf__, format, first)))
#define __deprecated_msg(message) __attribute__((__deprecated__(message)))
#define __deprecated_enum_msg(message) __deprecated_msg(message)
#define __unavailable __attribute__((__unavailable__))
#define __result_use_check __attribute__((__warn_unused_result__))
#define __header_inline static __inline__
#define __header_always_inline static __inline__ __attribute__((__always_inline__))
#define __swift_unavailable(message)

// clang defines these only for Apple's systems.
#if defined(__clang__) && !defined(__nullable)
#define __nullable _Nullable
#define __null_unspecified _Null_unspecified

// __nonnull is a qualifier on a Mac, and glibc's name for an attribute, as in `__nonnull((1, 2))`. Only a keyword can
// be both a macro with arguments and valid without them, so _Nonnull becomes such a macro. It gives the attribute for
// double parentheses, and itself for single ones, as in `id _Nonnull (^block)(void)`.
#undef __nonnull
#define __nonnull _Nonnull
#define _Nonnull(...) __HOLDFAST_SECOND(__HOLDFAST_IF_PARENTHESES __VA_ARGS__, _Nonnull(__VA_ARGS__), )
#define __HOLDFAST_IF_PARENTHESES(...) , __attribute__((__nonnull__(__VA_ARGS__))),
#define __HOLDFAST_SECOND(...) __HOLDFAST_SECOND_OF(__VA_ARGS__)
#define __HOLDFAST_SECOND_OF(first, second, ...) second
#endif

#endif

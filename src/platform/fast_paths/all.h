// What the patched files of Base include.
#pragma once
#include "decimal.h"
#include "editing.h"
#include "encoding.h"
#include "format.h"
#include "searching.h"
#include "values.h"

// Returns from the calling method with this object, unless it is nil.
#define HF_TRY(call)                                                                                                   \
    do {                                                                                                               \
        id fast_result = (call);                                                                                       \
        if (fast_result) return fast_result;                                                                           \
    } while (0)

// The same for a function that returns false to decline, and otherwise gives its result through its last parameter.
#define HF_TRY_VALUE(Type, function, ...)                                                                              \
    do {                                                                                                               \
        Type fast_result;                                                                                              \
        if (function(__VA_ARGS__, &fast_result)) return fast_result;                                                   \
    } while (0)

// What the runtime needs from a C++ library.
#pragma once
#include "exception/match.h"
#include <unwind.h>

typedef _Unwind_Reason_Code HfPersonality(int version, _Unwind_Action actions, _Unwind_Exception_Class kind,
                                          struct _Unwind_Exception *exception, struct _Unwind_Context *context);
typedef void HfTerminateHandler(void);

// A thread's exceptions: __cxa_eh_globals in the Itanium C++ ABI.
typedef struct {
    char *caught; // the header of the innermost
    unsigned uncaught;
} HfCxxThread;

typedef struct {
    HfPersonality *personality;
    HfCxxThread *(*thread)(void);
    void *(*allocate)(size_t size);
    void (*raise)(void *value, const HfTypeInfo *type, void (*destroy)(void *value));
    void (*rethrow)(void);
    void *(*begin_catch)(struct _Unwind_Exception *exception);
    void (*end_catch)(void);
    void (*terminate)(void);
    HfTerminateHandler *(*set_terminate)(HfTerminateHandler *handler);
    const void *const *class_type_methods;
} HfCxxSymbols;

#define HF_CXX_SYMBOLS(X)                                                                                              \
    X(personality, __gxx_personality_v0)                                                                               \
    X(thread, __cxa_get_globals)                                                                                       \
    X(allocate, __cxa_allocate_exception)                                                                              \
    X(raise, __cxa_throw)                                                                                              \
    X(rethrow, __cxa_rethrow)                                                                                          \
    X(begin_catch, __cxa_begin_catch)                                                                                  \
    X(end_catch, __cxa_end_catch)                                                                                      \
    X(terminate, _ZSt9terminatev)                                                                                      \
    X(set_terminate, _ZSt13set_terminatePFvvE)                                                                         \
    X(class_type_methods, _ZTVN10__cxxabiv117__class_type_infoE)

#define HF_DECLARE_CXX_SYMBOL(field, name)                                                                             \
    extern __typeof__(*(HfCxxSymbols){0}.field) hf_cxx_##field __asm__(#name) __attribute__((weak));
#define HF_REFER_TO_CXX_SYMBOL(field, name) .field = &hf_cxx_##field,

// Defines `variable` as the symbols that this image is bound to, with null for those that it lacks. Weak references
// reach a library that is linked statically or hidden, where dlsym cannot.
#define HF_DEFINE_BOUND_CXX_SYMBOLS(variable)                                                                          \
    HF_CXX_SYMBOLS(HF_DECLARE_CXX_SYMBOL)                                                                              \
    static const HfCxxSymbols variable = {HF_CXX_SYMBOLS(HF_REFER_TO_CXX_SYMBOL)}

// For start.o, with such a variable. Only the image itself can tell for certain which library its handlers call.
HF_EXPORT void __holdfast_bind_cxx_library(const HfCxxSymbols *symbols);

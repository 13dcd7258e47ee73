// Forced unwinding, by which glibc ends a thread that is cancelled or calls pthread_exit.
//
// It cannot be stopped, yet it must enter @catch (...), because @finally looks the same. A C++ library would delete it
// at the end of the handler, and glibc then aborts. So a handler is given a proxy, and deleting that resumes the
// unwind.
#pragma once
#include "base/compiler.h"
#include <unwind.h>

struct _Unwind_Exception *hf_forced_proxy_create(struct _Unwind_Exception *forced);
bool hf_is_forced_proxy(const struct _Unwind_Exception *exception);

// Frees the proxy, and returns what it stood for.
struct _Unwind_Exception *hf_forced_proxy_unwrap(struct _Unwind_Exception *proxy);

// Goes on with a forced unwind, or throws a foreign exception again.
__attribute__((noreturn)) void hf_resume(struct _Unwind_Exception *exception);

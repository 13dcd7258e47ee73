#include "exception/forced.h"
#include "base/error.h"
#include "base/memory.h"
#include "exception/cxx_exception.h"
#include <stdlib.h>

typedef struct {
    struct _Unwind_Exception unwind;
    struct _Unwind_Exception *forced;
} Proxy;

static const uint64_t proxy_kind = 0x484F4C44464F5243; // "HOLDFORC"

static void resume_on_deletion(_Unwind_Reason_Code reason, struct _Unwind_Exception *proxy) {
    (void)reason;
    // libc++abi forgets the exception only after deleting it, or when it is thrown again.
    for (const HfCxxLibrary *library = hf_load_acquire(&hf_cxx_libraries); library; library = library->next)
        if (hf_cxx_is_being_handled(library, proxy)) hf_cxx_rethrow(library, proxy);
    hf_resume(hf_forced_proxy_unwrap(proxy));
}

struct _Unwind_Exception *hf_forced_proxy_create(struct _Unwind_Exception *forced) {
    Proxy *proxy = hf_allocate(sizeof *proxy);
    proxy->unwind.exception_class = proxy_kind;
    proxy->unwind.exception_cleanup = resume_on_deletion;
    proxy->forced = forced;
    return &proxy->unwind;
}

bool hf_is_forced_proxy(const struct _Unwind_Exception *exception) { return exception->exception_class == proxy_kind; }

struct _Unwind_Exception *hf_forced_proxy_unwrap(struct _Unwind_Exception *proxy) {
    struct _Unwind_Exception *forced = ((Proxy *)proxy)->forced;
    free(proxy);
    return forced;
}

void hf_resume(struct _Unwind_Exception *exception) {
    _Unwind_Resume_or_Rethrow(exception);
    hf_fatal("uncaught exception from another language (its class is %#llx)",
             (unsigned long long)exception->exception_class);
}

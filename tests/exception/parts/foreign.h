// An exception of an unknown language, and the end of a thread.
#pragma once
#include "check.h"
#include <pthread.h>
#include <unwind.h>

enum { FOREIGN_KIND = 42 };

CHECK_FUNCTION void destroy_foreign(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
    note("destroyed");
    free(exception);
}

CHECK_FUNCTION __attribute__((noinline)) void throw_foreign(void) {
    struct _Unwind_Exception *exception = (struct _Unwind_Exception *)calloc(1, sizeof *exception);
    exception->exception_class = FOREIGN_KIND;
    exception->exception_cleanup = destroy_foreign;
    _Unwind_RaiseException(exception);
    FAIL("nothing caught the foreign exception");
}

CHECK_FUNCTION void cancel_thread(void) {
    pthread_cancel(pthread_self());
    pthread_testcancel();
}

CHECK_FUNCTION void check_cancelled(void *(*body)(void *)) {
    pthread_t thread;
    void *result;
    CHECK(pthread_create(&thread, NULL, body, NULL) == 0 && pthread_join(thread, &result) == 0);
    CHECK(result == PTHREAD_CANCELED);
}

// Other languages' exceptions, and thread cancellation, in Objective-C frames.
#import "parts/foreign.h"
#import "cat.h"
#import <objc/objc-sync.h>

static void pass_through(void (*thrower)(void)) {
    @try {
        @try {
            @synchronized([Cat class]) {
                thrower();
            }
        } @catch (id object) {
            FAIL("@catch (id) took a foreign exception");
        } @catch (...) {
            CHECK_EQUAL(objc_sync_exit([Cat class]), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
            note("rethrow");
            @throw;
        }
    } @finally {
        note("finally");
    }
}

static void swallow(void (*thrower)(void)) {
    @try {
        pass_through(thrower);
    } @catch (...) {
        @try {
            @throw;
        } @catch (...) {
            note("inner");
        }
        note("outer");
    } @finally {
        note("last");
    }
}

__attribute__((unused)) static void *cancelled(void *unused) {
    swallow(cancel_thread);
    return NULL;
}

int main(void) {
    swallow(throw_foreign);
    CHECK_NOTES("rethrow finally inner outer destroyed last");
#ifdef __GLIBC__ // musl cancels without unwinding
    // A cancellation goes on when the handler that swallowed it ends.
    check_cancelled(cancelled);
    CHECK_NOTES("rethrow finally inner outer last");
#endif
    CHECK_ABORTS("uncaught exception from another language", pass_through(throw_foreign));
}

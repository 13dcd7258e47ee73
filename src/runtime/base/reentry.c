#include "base/reentry.h"
#include "base/error.h"
#include "base/names.h"
#include <pthread.h>

// Holds each thread's innermost call. These calls are rare, and static thread-local storage is scarce.
static pthread_key_t key;

static void create_key(void) {
    if (pthread_key_create(&key, NULL)) hf_fatal("the process has used up its thread-specific keys");
}

static HfCall *innermost(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    return pthread_getspecific(key);
}

HfCall *hf_call_find(const void *subject, const char *name) {
    for (HfCall *call = innermost(); call; call = call->outer)
        if (call->subject == subject && hf_same_text(call->name, name)) return call;
    return NULL;
}

void hf_call_begin(HfCall *call) {
    call->outer = innermost();
    if (pthread_setspecific(key, call)) hf_out_of_memory(sizeof(void *));
}

void hf_call_end(const HfCall *call) { pthread_setspecific(key, call->outer); }

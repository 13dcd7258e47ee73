// What happens when a collection changes under a for-in loop.
#include "base/error.h"
#include <objc/runtime.h>

typedef void Handler(id collection);

static Handler *_Atomic mutation_handler;

void objc_setEnumerationMutationHandler(Handler *handler) { hf_store_release(&mutation_handler, handler); }

// Weak, for a Foundation that is linked statically and has its own.
__attribute__((weak)) void objc_enumerationMutation(id collection) {
    Handler *handler = hf_load_acquire(&mutation_handler);
    if (!handler)
        hf_fatal("%s %p was changed while a for-in loop was going through it", object_getClassName(collection),
                 (void *)collection);
    handler(collection);
}

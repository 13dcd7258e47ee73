// test: flags --gnustep
#include <dispatch/dispatch.h>

void *create_queue_in_c(void) { return dispatch_queue_create("plain", DISPATCH_QUEUE_CONCURRENT); }
void retain_in_c(void *object) { dispatch_retain((dispatch_queue_t)object); }
void release_in_c(void *object) { dispatch_release((dispatch_queue_t)object); }

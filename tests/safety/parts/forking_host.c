// A host whose fork handlers are older than the runtime's, so that they run inside those.
#include <pthread.h>

void (*before_fork)(void), (*in_parent)(void), (*in_child)(void);

static void prepare(void) { before_fork(); }
static void parent(void) { in_parent(); }
static void child(void) { in_child(); }

static void install(void) { pthread_atfork(prepare, parent, child); }

// This comes before the constructor of every library.
__attribute__((section(".preinit_array"), used)) static void (*const early)(void) = install;

// Stands in for GCC's runtime.
#include <stdlib.h>

void __objc_exec_class(void *module) { exit(1); }
void *sel_registerName(const char *name) { exit(1); }

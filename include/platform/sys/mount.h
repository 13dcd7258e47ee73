// Darwin declares statfs here.
#include_next <sys/mount.h>
#include <sys/statfs.h>

// The best size for a transfer.
#define f_iosize f_bsize

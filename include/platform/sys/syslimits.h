// Darwin's name for the limits of POSIX.
#include <limits.h>

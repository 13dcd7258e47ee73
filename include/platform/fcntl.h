// Adds the flag with which Mac code opens a file that it only watches.
#include_next <fcntl.h>

#define O_EVTONLY O_RDONLY

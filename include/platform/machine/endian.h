// Darwin's name for <endian.h>.
#include <endian.h>

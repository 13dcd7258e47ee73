// Another name for <pthread.h>.
#include <pthread.h>

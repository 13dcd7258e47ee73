// Of the Security framework, there are only the random bytes.
#include <Security/SecRandom.h>

// test: flags -fexceptions
#include "frames.h"

static void count(const int *unused) { frames_passed++; }

void c_cleanup(void (*next)(void)) {
    __attribute__((cleanup(count), unused)) int guard = 0;
    next();
}

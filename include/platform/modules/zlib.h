// What `@import zlib;` brings. Link with -lz.
@import Darwin;
#include <zlib.h>

// What `@import os;` brings.
@import Darwin;
#include <os/log.h>

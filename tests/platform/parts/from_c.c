// test: flags --gnustep
#include <CoreFoundation/CoreFoundation.h>

CFStringRef copy_from_c(void);

CFStringRef copy_from_c(void) {
    static const CFStringRef format = CFSTR("%@ C, with a long literal");
    return CFStringCreateWithFormat(NULL, NULL, format, CFSTR("na\u00efve"));
}

// test: flags --gnustep
#include <CommonCrypto/CommonCrypto.h>
#include <CoreFoundation/CoreFoundation.h>
#include <libkern/OSAtomic.h>
#include <os/lock.h>
#include <os/log.h>
#include <pthread.h>
#include <sys/xattr.h>

static os_unfair_lock lock = OS_UNFAIR_LOCK_INIT;

extern "C" CFIndex count_from_cxx() {
    os_unfair_lock_lock(&lock);
    pthread_setname_np("from C++");
    int32_t count = 0;
    CFStringCompareFlags flags = kCFCompareCaseInsensitive | kCFCompareNumerically;
    if (CFStringCompare(CFSTR("Page 9"), CFSTR("page 10"), flags) == kCFCompareLessThan) OSAtomicAdd32(2, &count);
    os_unfair_lock_unlock(&lock);
    return count;
}

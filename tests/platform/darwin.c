// Darwin's C library. The digests and ciphers are checked against the vectors of their RFCs and of NIST SP 800-38A.
// test: requires foundation
// test: flags --gnustep
// test: env OS_ACTIVITY_MODE=info
// test: stderr \] \[kiln:door\] shown <private>  -7 0x1f 2\.50 <private> true 100%\n
// test: stderr \] error: abc\|0102\|9000000000 No such file or directory\n$
#undef _GNU_SOURCE
#include "check.h"

#include <CommonCrypto/CommonCrypto.h>
#include <CoreGraphics/CoreGraphics.h>
#include <QuartzCore/QuartzCore.h>
#include <Security/Security.h>
#include <dlfcn.h>
#include <libkern/OSAtomic.h>
#include <mach/mach.h>
#include <os/lock.h>
#include <os/log.h>
#include <pthread.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/xattr.h>

static const char *hex(const void *bytes, size_t size) {
    static char text[256];
    for (size_t i = 0; i < size; i++) sprintf(text + 2 * i, "%02x", ((const uint8_t *)bytes)[i]);
    return text;
}

static int compare_scaled(void *sign, const void *left, const void *right) {
    return *(int *)sign * (*(const int *)left - *(const int *)right);
}

static void library(void) {
    char text[8];
    CHECK_EQUAL(strlcpy(text, "porcelain", sizeof text), 9);
    CHECK(strcasestr(text, "CEL") == text + 3 && !strnstr(text, "cel", 5));
    memset_pattern4(text, "abcd", 7);
    CHECK_TEXT(text, "abcdabc");
    CHECK(fls(0) == 0 && fls(-1) == 32 && flsll(1LL << 40) == 41);
    // Mac code expects POSIX's strerror_r, and not GNU's.
    CHECK_EQUAL(strerror_r(EDOM, (char[64]){0}, 64), 0);
    struct tm date = {0};
    CHECK(strptime("2001", "%Y", &date) && date.tm_year == 101 && MAXFLOAT == FLT_MAX);
    struct stat file;
    struct statfs volume;
    CHECK(stat(".", &file) == 0 && file.st_mtimespec.tv_sec > 0 && statfs(".", &volume) == 0 && volume.f_iosize > 0);
    Dl_info info;
    CHECK(dladdr((void *)CFRelease, &info));

    int values[] = {2, 9, 4}, sign = -1, wanted = 4;
    qsort_r(values, 3, sizeof *values, &sign, compare_scaled);
    int *found = bsearch_b(&wanted, values, 3, sizeof *values, ^(const void *key, const void *item) {
        return *(const int *)item - *(const int *)key;
    });
    CHECK(values[0] == 9 && found == values + 1);

    uint8_t bytes[5] = {0};
    OSWriteBigInt32(bytes, 1, 0x01020304);
    CHECK_EQUAL(OSReadLittleInt16(bytes, 3), 0x0403);
    CHECK_EQUAL(CFSwapInt32BigToHost(CFConvertFloatHostToSwapped(1).v), 0x3F800000);

    uint64_t deadline = mach_absolute_time() + 1000;
    CHECK(mach_wait_until(deadline) == KERN_SUCCESS && mach_absolute_time() >= deadline);
    CHECK(fabs(CACurrentMediaTime() - (double)deadline / 1e9) < 600);

    fclose(fopen("marked", "w"));
    if (setxattr("marked", "colour", "red", 3, 0, XATTR_NOFOLLOW) != 0 && errno == ENOTSUP) return;
    CHECK(getxattr("marked", "colour", NULL, 9, 0, 0) == 3 && getxattr("marked", "user.colour", text, 8) == 3);
    CHECK(removexattr("marked", "colour", 0) == 0 && getxattr("marked", "colour", text, 8, 0, 0) < 0 &&
          errno == ENOATTR);
}

enum { THREADS = 3, ROUNDS = 20000 };
static os_unfair_lock lock;
static OSSpinLock spin_lock;
static int under_lock, under_spin_lock;
static int64_t without_lock;

static void *count(void *unused) {
    uint64_t identifier;
    CHECK(pthread_threadid_np(NULL, &identifier) == 0 && identifier == (uint64_t)syscall(SYS_gettid));
    CHECK(!pthread_main_np() && pthread_mach_thread_np(pthread_self()) == identifier);
    char name[16];
    CHECK(pthread_setname_np("a name of more than 15 bytes") == 0 && !pthread_getname_np(pthread_self(), name, 16));
    CHECK_TEXT(name, "a name of more ");
    size_t depth = (char *)pthread_get_stackaddr_np(pthread_self()) - (char *)__builtin_frame_address(0);
    CHECK(depth < pthread_get_stacksize_np(pthread_self()));
    for (int i = 0; i < ROUNDS; i++) {
        os_unfair_lock_lock(&lock);
        // The others then have to sleep.
        if (under_lock++ % 5000 == 0) usleep(100);
        os_unfair_lock_unlock(&lock);
        OSSpinLockLock(&spin_lock);
        under_spin_lock++;
        OSSpinLockUnlock(&spin_lock);
        OSAtomicIncrement64(&without_lock);
    }
    return unused;
}

static void threads(void) {
    CHECK_ABORTS("does not hold it", os_unfair_lock_unlock(&lock));
    os_unfair_lock_lock(&lock);
    CHECK_ABORTS("not recursive", os_unfair_lock_lock(&lock));
    CHECK_ABORTS("this thread holds", os_unfair_lock_assert_not_owner(&lock));
    os_unfair_lock_unlock(&lock);

    pthread_t workers[THREADS];
    for (int i = 0; i < THREADS; i++) pthread_create(&workers[i], NULL, count, NULL);
    for (int i = 0; i < THREADS; i++) pthread_join(workers[i], NULL);
    CHECK(under_lock == THREADS * ROUNDS && under_spin_lock == under_lock && without_lock == under_lock);

    uint32_t bits = 6;
    CHECK(OSAtomicXor32Orig(3, &bits) == 6 && OSAtomicAnd32(4, &bits) == 4);
    CHECK(!OSAtomicTestAndSet(8, &bits) && bits == 0x8004 && OSAtomicTestAndClearBarrier(5, &bits) && bits == 0x8000);
    OSQueueHead queue = OS_ATOMIC_QUEUE_INIT;
    void *first[2], *second[2];
    OSAtomicEnqueue(&queue, first, 8);
    OSAtomicEnqueue(&queue, second, 8);
    CHECK(OSAtomicDequeue(&queue, 8) == second && OSAtomicDequeue(&queue, 8) == first && !OSAtomicDequeue(&queue, 8));
}

static void digests(void) {
    uint8_t out[64];
    CHECK_TEXT(hex(CC_MD5("abc", 3, out), 16), "900150983cd24fb0d6963f7d28e17f72");
    CHECK_TEXT(hex(CC_SHA1("abc", 3, out), 8), "a9993e364706816a");
    CHECK_TEXT(hex(CC_SHA224("abc", 3, out), 8), "23097d223405d822");
    CHECK_TEXT(hex(CC_SHA384("abc", 3, out), 8), "cb00753f45a35e8b");
    CHECK_TEXT(hex(CC_SHA512("abc", 3, out), 8), "ddaf35a193617aba");
    CC_SHA256_CTX context;
    CC_SHA256_Init(&context);
    CC_SHA256_Update(&context, "a", 1);
    CC_SHA256_CTX copy = context;
    CC_SHA256_Final(out, &context);
    CC_SHA256_Update(&copy, "bc", 2);
    CC_SHA256_Final(out, &copy);
    CHECK_TEXT(hex(out, 8), "ba7816bf8f01cfea");

    CCHmac(kCCHmacAlgSHA256, "Jefe", 4, "what do ya want for nothing?", 28, out);
    CHECK_TEXT(hex(out, 8), "5bdcc146bf60754e");
    CCHmac(kCCHmacAlgMD5, "Jefe", 4, "what do ya want for nothing?", 28, out);
    CHECK_TEXT(hex(out, 8), "750c783e6ab0b503");
    const uint8_t *salt = (const uint8_t *)"salt";
    CHECK_EQUAL(CCKeyDerivationPBKDF(kCCPBKDF2, "password", 8, salt, 4, kCCPRFHmacAlgSHA1, 2, out, 20), kCCSuccess);
    CHECK_TEXT(hex(out, 20), "ea6c014dc72d6f8ccd1ed92ace1d41f0d8de8957");
    CHECK_EQUAL(CCKeyDerivationPBKDF(kCCPBKDF2, "password", 8, salt, 4, kCCPRFHmacAlgSHA1, 0, out, 20), kCCParamError);
    CHECK(SecRandomCopyBytes(kSecRandomDefault, 64, out) == errSecSuccess && memcmp(out, out + 32, 32) != 0);
}

static const char key[] = "\x2b\x7e\x15\x16\x28\xae\xd2\xa6\xab\xf7\x15\x88\x09\xcf\x4f\x3c"
                          "and more";
static const char vector[] = "\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f";

// Encrypts in one call, and decrypts in pieces.
static void round_trip(CCAlgorithm algorithm, size_t key_size, size_t size, size_t piece) {
    const char *plain = "some text that is a little longer than two blocks";
    uint8_t secret[64], back[64];
    size_t secret_size, written, total = 0;
    CHECK(!CCCrypt(kCCEncrypt, algorithm, kCCOptionPKCS7Padding, key, key_size, vector, plain, size, secret, 64,
                   &secret_size));
    CCCryptorRef cryptor;
    CHECK(!CCCryptorCreate(kCCDecrypt, algorithm, kCCOptionPKCS7Padding, key, key_size, vector, &cryptor));
    for (size_t done = 0; done < secret_size; done += piece, total += written) {
        size_t next = secret_size - done < piece ? secret_size - done : piece;
        CHECK(!CCCryptorUpdate(cryptor, secret + done, next, back + total, sizeof back - total, &written));
    }
    CHECK(!CCCryptorFinal(cryptor, back + total, sizeof back - total, &written));
    CHECK(total + written == size && memcmp(back, plain, size) == 0);
    CCCryptorRelease(cryptor);
}

static void ciphers(void) {
    const char *block = "\x6b\xc1\xbe\xe2\x2e\x40\x9f\x96\xe9\x3d\x7e\x11\x73\x93\x17\x2a";
    uint8_t out[32];
    size_t size;
    CHECK(!CCCrypt(kCCEncrypt, kCCAlgorithmAES, 0, key, 16, vector, block, 16, out, 32, &size));
    CHECK_TEXT(hex(out, size), "7649abac8119b246cee98e9b12e9197d");
    CHECK_EQUAL(CCCrypt(kCCDecrypt, kCCAlgorithmAES, kCCOptionPKCS7Padding, key, 16, vector, out, 16, out, 32, &size),
                kCCDecodeError);
    CHECK(!CCCrypt(kCCEncrypt, kCCAlgorithmAES, kCCOptionECBMode, key, 16, NULL, block, 16, out, 32, &size));
    CHECK_TEXT(hex(out, size), "3ad77bb40d7a3660a89ecaf32466ef97");
    CHECK_EQUAL(CCCrypt(kCCEncrypt, kCCAlgorithmAES, 0, key, 16, NULL, block, 15, out, 32, &size), kCCAlignmentError);
    CHECK_EQUAL(CCCrypt(kCCEncrypt, kCCAlgorithmAES, 0, key, 15, NULL, block, 16, out, 32, &size), kCCKeySizeError);
    CHECK_EQUAL(CCCrypt(kCCEncrypt, kCCAlgorithmAES, kCCOptionPKCS7Padding, key, 16, NULL, block, 16, out, 16, &size),
                kCCBufferTooSmall);
    CHECK_EQUAL(size, 32);
    for (size_t length = 0; length <= 40; length++) {
        round_trip(kCCAlgorithmAES, kCCKeySizeAES192, length, 1 + length % 19);
        round_trip(kCCAlgorithm3DES, kCCKeySize3DES, length, 1 + length % 11);
    }
}

static void geometry(void) {
    CGRect backwards = CGRectMake(4, 4, -4, -2), beside = CGRectMake(4, 0, 2, 8);
    CHECK(CGRectEqualToRect(backwards, CGRectMake(0, 2, 4, 2)) && CGRectGetMidX(backwards) == 2);
    CHECK(CGRectEqualToRect(CGRectUnion(backwards, beside), CGRectMake(0, 0, 6, 8)));
    CHECK(!CGRectIntersectsRect(backwards, beside) && CGRectIsEmpty(CGRectIntersection(backwards, beside)));
    CHECK(CGRectIsNull(CGRectIntersection(backwards, CGRectOffset(beside, 1, 0))));
    CHECK(CGRectIsNull(CGRectInset(beside, 2, 0)) && CGRectContainsRect(CGRectInfinite, beside));
    CHECK(CGRectContainsPoint(beside, CGPointMake(4, 0)) && !CGRectContainsPoint(beside, CGPointMake(6, 0)));
    CHECK(CGRectEqualToRect(CGRectIntegral(CGRectMake(0.5, -0.5, 1, 1)), CGRectMake(0, -1, 2, 2)));
}

static void logging(void) {
    os_log_t log = os_log_create("kiln", "door");
    os_log_info(log, "%{public}s %s %3d %#x %.2f %{private}d %{bool}d 100%%", "shown", "a long secret, not shown", -7,
                31, 2.5, 1, 1);
    errno = ENOENT;
    os_log_error(OS_LOG_DEFAULT, "%{public}.*s|%{public}.*P|%ld %m", 3, "abcdef", 2, "\1\2", 9000000000L);
    int evaluated = 0;
    os_log_debug(log, "%d", ++evaluated);
    os_log_fault(OS_LOG_DISABLED, "%d", ++evaluated);
    CHECK_EQUAL(evaluated, 0);
    CFRelease(log);
}

int main(void) {
    library();
    threads();
    digests();
    ciphers();
    geometry();
    logging();
}

// Random bytes that are fit for keys.
#ifndef _SECURITY_SECRANDOM_H_
#define _SECURITY_SECRANDOM_H_
#include <CommonCrypto/CommonRandom.h>
#include <CoreFoundation/CFBase.h>

enum { errSecSuccess = 0 };

typedef const struct __SecRandom *SecRandomRef;
#define kSecRandomDefault ((SecRandomRef)NULL)

CF_INLINE CF_WARN_UNUSED_RESULT int SecRandomCopyBytes(SecRandomRef __unused generator, size_t size, void *bytes) {
    return CCRandomGenerateBytes(bytes, size);
}

#endif

// Keyed message authentication codes. A code has the length of its digest.
#ifndef _CC_COMMON_HMAC_H_
#define _CC_COMMON_HMAC_H_
#include <CommonCrypto/CommonDigest.h>
#include <stddef.h>

typedef uint32_t CCHmacAlgorithm;
enum { kCCHmacAlgSHA1, kCCHmacAlgMD5, kCCHmacAlgSHA256, kCCHmacAlgSHA384, kCCHmacAlgSHA512, kCCHmacAlgSHA224 };

typedef struct {
    uint64_t opaque[85];
} CCHmacContext;

__BEGIN_DECLS
void CCHmac(CCHmacAlgorithm algorithm, const void *key, size_t keySize, const void *bytes, size_t size, void *code);
void CCHmacInit(CCHmacContext *context, CCHmacAlgorithm algorithm, const void *key, size_t keySize);
void CCHmacUpdate(CCHmacContext *context, const void *bytes, size_t size);
void CCHmacFinal(CCHmacContext *context, void *code);
__END_DECLS

#endif

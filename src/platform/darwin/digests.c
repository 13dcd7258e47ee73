// CommonCrypto's digests, HMAC and key derivation, on Nettle, the library that GnuTLS computes with. GnuTLS's own
// contexts are on the heap, whereas callers copy CommonCrypto's and abandon them.
#include "misuse.h"

#include <CommonCrypto/CommonCrypto.h>
#include <assert.h>
#include <nettle/hmac.h>
#include <nettle/md2.h>
#include <nettle/md4.h>
#include <nettle/nettle-meta.h>
#include <nettle/pbkdf2.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses): `Context` is a type.
#define DEFINE_DIGEST(NAME, Context, name)                                                                             \
    static_assert(sizeof(Context) >= sizeof(struct name##_ctx), #Context " is too small");                             \
    int CC_##NAME##_Init(Context *context) {                                                                           \
        nettle_##name.init(context);                                                                                   \
        return 1;                                                                                                      \
    }                                                                                                                  \
    int CC_##NAME##_Update(Context *context, const void *bytes, CC_LONG size) {                                        \
        nettle_##name.update(context, size, bytes);                                                                    \
        return 1;                                                                                                      \
    }                                                                                                                  \
    int CC_##NAME##_Final(unsigned char *digest, Context *context) {                                                   \
        nettle_##name.digest(context, CC_##NAME##_DIGEST_LENGTH, digest);                                              \
        return 1;                                                                                                      \
    }                                                                                                                  \
    unsigned char *CC_##NAME(const void *bytes, CC_LONG size, unsigned char *digest) {                                 \
        Context context;                                                                                               \
        CC_##NAME##_Init(&context);                                                                                    \
        CC_##NAME##_Update(&context, bytes, size);                                                                     \
        CC_##NAME##_Final(digest, &context);                                                                           \
        return digest;                                                                                                 \
    }

DEFINE_DIGEST(MD2, CC_MD2_CTX, md2)
DEFINE_DIGEST(MD4, CC_MD4_CTX, md4)
DEFINE_DIGEST(MD5, CC_MD5_CTX, md5)
DEFINE_DIGEST(SHA1, CC_SHA1_CTX, sha1)
DEFINE_DIGEST(SHA224, CC_SHA256_CTX, sha224)
DEFINE_DIGEST(SHA256, CC_SHA256_CTX, sha256)
DEFINE_DIGEST(SHA384, CC_SHA512_CTX, sha384)
DEFINE_DIGEST(SHA512, CC_SHA512_CTX, sha512)
// NOLINTEND(bugprone-macro-parentheses)

// What a CCHmacContext holds. The states have room for any of the digests.
typedef struct {
    const struct nettle_hash *hash;
    CC_SHA512_CTX outer, inner, state;
} Hmac;
static_assert(sizeof(CCHmacContext) >= sizeof(Hmac), "CCHmacContext is too small");

static const struct nettle_hash *hash_of_hmac(CCHmacAlgorithm algorithm) {
    switch (algorithm) {
    case kCCHmacAlgMD5: return &nettle_md5;
    case kCCHmacAlgSHA1: return &nettle_sha1;
    case kCCHmacAlgSHA224: return &nettle_sha224;
    case kCCHmacAlgSHA256: return &nettle_sha256;
    case kCCHmacAlgSHA384: return &nettle_sha384;
    case kCCHmacAlgSHA512: return &nettle_sha512;
    default: hf_misuse("CCHmacInit: %u is none of the kCCHmacAlg constants", algorithm);
    }
}

static void start_hmac(Hmac *hmac, const struct nettle_hash *hash, const void *key, size_t key_size) {
    hmac->hash = hash;
    hmac_set_key(&hmac->outer, &hmac->inner, &hmac->state, hash, key_size, key);
}

static void update_hmac(void *context, size_t size, const uint8_t *bytes) {
    Hmac *hmac = context;
    hmac_update(&hmac->state, hmac->hash, size, bytes);
}

// Leaves the context ready for another message with the same key.
static void finish_hmac(void *context, size_t size, uint8_t *code) {
    Hmac *hmac = context;
    hmac_digest(&hmac->outer, &hmac->inner, &hmac->state, hmac->hash, size, code);
}

void CCHmacInit(CCHmacContext *context, CCHmacAlgorithm algorithm, const void *key, size_t keySize) {
    start_hmac((Hmac *)context, hash_of_hmac(algorithm), key, keySize);
}

void CCHmacUpdate(CCHmacContext *context, const void *bytes, size_t size) { update_hmac(context, size, bytes); }

void CCHmacFinal(CCHmacContext *context, void *code) {
    Hmac *hmac = (Hmac *)context;
    finish_hmac(hmac, hmac->hash->digest_size, code);
}

void CCHmac(CCHmacAlgorithm algorithm, const void *key, size_t keySize, const void *bytes, size_t size, void *code) {
    CCHmacContext context;
    CCHmacInit(&context, algorithm, key, keySize);
    CCHmacUpdate(&context, bytes, size);
    CCHmacFinal(&context, code);
    explicit_bzero(&context, sizeof context);
}

static const struct nettle_hash *hash_of_derivation(CCPseudoRandomAlgorithm function) {
    switch (function) {
    case kCCPRFHmacAlgSHA1: return &nettle_sha1;
    case kCCPRFHmacAlgSHA224: return &nettle_sha224;
    case kCCPRFHmacAlgSHA256: return &nettle_sha256;
    case kCCPRFHmacAlgSHA384: return &nettle_sha384;
    case kCCPRFHmacAlgSHA512: return &nettle_sha512;
    default: return NULL;
    }
}

int CCKeyDerivationPBKDF(CCPBKDFAlgorithm algorithm, const char *password, size_t passwordSize, const uint8_t *salt,
                         size_t saltSize, CCPseudoRandomAlgorithm function, unsigned rounds, uint8_t *key,
                         size_t keySize) {
    const struct nettle_hash *hash = hash_of_derivation(function);
    if (algorithm != kCCPBKDF2 || !hash || rounds == 0) return kCCParamError;
    if (!password || (!salt && saltSize > 0) || !key || keySize == 0) return kCCParamError;
    Hmac hmac;
    start_hmac(&hmac, hash, password, passwordSize);
    pbkdf2(&hmac, update_hmac, finish_hmac, hash->digest_size, rounds, saltSize, salt, keySize, key);
    explicit_bzero(&hmac, sizeof hmac);
    return kCCSuccess;
}

CCRNGStatus CCRandomGenerateBytes(void *bytes, size_t size) {
    if (size == 0) return kCCSuccess;
    if (!bytes) return kCCParamError;
    arc4random_buf(bytes, size);
    return kCCSuccess;
}

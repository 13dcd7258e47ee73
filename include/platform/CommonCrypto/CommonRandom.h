// Random bytes that are fit for keys.
#ifndef CommonCrypto_CommonRandom_h
#define CommonCrypto_CommonRandom_h
#include <CommonCrypto/CommonCryptoError.h>
#include <stddef.h>
#include <sys/cdefs.h>

typedef CCCryptorStatus CCRNGStatus;

__BEGIN_DECLS
CCRNGStatus CCRandomGenerateBytes(void *bytes, size_t size);
__END_DECLS

#endif

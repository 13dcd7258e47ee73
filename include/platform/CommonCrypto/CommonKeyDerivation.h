// Keys from passwords, by PBKDF2.
#ifndef _CC_PBKDF_H_
#define _CC_PBKDF_H_
#include <CommonCrypto/CommonCryptoError.h>
#include <CommonCrypto/CommonHMAC.h>

typedef uint32_t CCPBKDFAlgorithm;
enum { kCCPBKDF2 = 2 };

typedef uint32_t CCPseudoRandomAlgorithm;
enum { kCCPRFHmacAlgSHA1 = 1, kCCPRFHmacAlgSHA224, kCCPRFHmacAlgSHA256, kCCPRFHmacAlgSHA384, kCCPRFHmacAlgSHA512 };

__BEGIN_DECLS
int CCKeyDerivationPBKDF(CCPBKDFAlgorithm algorithm, const char *password, size_t passwordSize, const uint8_t *salt,
                         size_t saltSize, CCPseudoRandomAlgorithm function, unsigned rounds, uint8_t *key,
                         size_t keySize);
__END_DECLS

#endif

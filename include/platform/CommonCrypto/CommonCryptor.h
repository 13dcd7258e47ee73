// Symmetric ciphers. A null initialisation vector stands for zeros.
#ifndef _CC_COMMON_CRYPTOR_
#define _CC_COMMON_CRYPTOR_
#include <CommonCrypto/CommonCryptoError.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/cdefs.h>

typedef struct _CCCryptor *CCCryptorRef;

typedef uint32_t CCOperation;
enum { kCCEncrypt, kCCDecrypt };

typedef uint32_t CCAlgorithm;
enum {
    kCCAlgorithmAES = 0,
    kCCAlgorithmAES128 = 0,
    kCCAlgorithmDES = 1,
    kCCAlgorithm3DES = 2,
    kCCAlgorithmCAST = 3,
    kCCAlgorithmRC4 = 4,
    kCCAlgorithmRC2 = 5,
    kCCAlgorithmBlowfish = 6,
};

typedef uint32_t CCOptions;
enum { kCCOptionPKCS7Padding = 1, kCCOptionECBMode = 2 };

enum { kCCKeySizeAES128 = 16, kCCKeySizeAES192 = 24, kCCKeySizeAES256 = 32, kCCKeySizeDES = 8, kCCKeySize3DES = 24 };
enum { kCCKeySizeMinCAST = 5, kCCKeySizeMaxCAST = 16, kCCKeySizeMinRC4 = 1, kCCKeySizeMaxRC4 = 512 };
enum { kCCKeySizeMinRC2 = 1, kCCKeySizeMaxRC2 = 128, kCCKeySizeMinBlowfish = 8, kCCKeySizeMaxBlowfish = 56 };
enum { kCCBlockSizeAES128 = 16, kCCBlockSizeDES = 8, kCCBlockSize3DES = 8 };
enum { kCCBlockSizeCAST = 8, kCCBlockSizeRC2 = 8, kCCBlockSizeBlowfish = 8 };

typedef uint32_t CCMode;
enum {
    kCCModeECB = 1,
    kCCModeCBC = 2,
    kCCModeCFB = 3,
    kCCModeCTR = 4,
    kCCModeOFB = 7,
    kCCModeRC4 = 9,
    kCCModeCFB8 = 10
};

typedef uint32_t CCPadding;
enum { ccNoPadding, ccPKCS7Padding };

typedef uint32_t CCModeOptions;
enum { kCCModeOptionCTR_BE = 2 };

__BEGIN_DECLS
/// With kCCBufferTooSmall, `written` is the room that is needed.
CCCryptorStatus CCCrypt(CCOperation operation, CCAlgorithm algorithm, CCOptions options, const void *key,
                        size_t keySize, const void *vector, const void *input, size_t inputSize, void *output,
                        size_t room, size_t *written);

CCCryptorStatus CCCryptorCreate(CCOperation operation, CCAlgorithm algorithm, CCOptions options, const void *key,
                                size_t keySize, const void *vector, CCCryptorRef *cryptor);
/// No mode here has a tweak, and the number of rounds must be 0, for the algorithm's own.
CCCryptorStatus CCCryptorCreateWithMode(CCOperation operation, CCMode mode, CCAlgorithm algorithm, CCPadding padding,
                                        const void *vector, const void *key, size_t keySize, const void *tweak,
                                        size_t tweakSize, int rounds, CCModeOptions options, CCCryptorRef *cryptor);
/// The room that CCCryptorUpdate needs for so much input, together with CCCryptorFinal if `final` is true.
size_t CCCryptorGetOutputLength(CCCryptorRef cryptor, size_t inputSize, bool final);
CCCryptorStatus CCCryptorUpdate(CCCryptorRef cryptor, const void *input, size_t inputSize, void *output, size_t room,
                                size_t *written);
CCCryptorStatus CCCryptorFinal(CCCryptorRef cryptor, void *output, size_t room, size_t *written);
CCCryptorStatus CCCryptorReset(CCCryptorRef cryptor, const void *vector);
CCCryptorStatus CCCryptorRelease(CCCryptorRef cryptor);
__END_DECLS

#endif

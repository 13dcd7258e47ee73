// CommonCrypto's ciphers, on Nettle. What is added here is the buffering of partial blocks, padding and stream modes.
#include <CommonCrypto/CommonCryptor.h>
#include <nettle/aes.h>
#include <nettle/arcfour.h>
#include <nettle/arctwo.h>
#include <nettle/blowfish.h>
#include <nettle/cast128.h>
#include <nettle/cbc.h>
#include <nettle/des.h>
#include <nettle/nettle-meta.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BLOCK_SIZE = AES_BLOCK_SIZE };

struct _CCCryptor {
    union {
        struct aes256_ctx aes;
        struct des_ctx des;
        struct des3_ctx des3;
        struct cast128_ctx cast;
        struct arcfour_ctx rc4;
        struct arctwo_ctx rc2;
        struct blowfish_ctx blowfish;
    } key;
    nettle_cipher_func *cipher;
    size_t block_size;
    CCMode mode;
    bool decrypts, pads;
    uint8_t vector[MAX_BLOCK_SIZE];
    // Input that has had no output yet: less than a block, or a whole one that may turn out to hold the padding.
    uint8_t pending[MAX_BLOCK_SIZE];
    size_t pending_size;
    // In a stream mode, the current block of the key stream and how much of it is used.
    uint8_t stream[MAX_BLOCK_SIZE];
    size_t stream_position;
};

static bool is_stream(CCCryptorRef cryptor) { return cryptor->mode != kCCModeECB && cryptor->mode != kCCModeCBC; }

static const struct nettle_cipher *aes_with_key_size(size_t size) {
    switch (size) {
    case kCCKeySizeAES128: return &nettle_aes128;
    case kCCKeySizeAES192: return &nettle_aes192;
    case kCCKeySizeAES256: return &nettle_aes256;
    default: return NULL;
    }
}

static CCCryptorStatus set_key(CCCryptorRef cryptor, CCAlgorithm algorithm, const void *key, size_t size) {
    bool inverts = cryptor->decrypts && !is_stream(cryptor);
    switch (algorithm) {
    case kCCAlgorithmAES: {
        const struct nettle_cipher *aes = aes_with_key_size(size);
        if (!aes) return kCCKeySizeError;
        nettle_set_key_func *expand_key = inverts ? aes->set_decrypt_key : aes->set_encrypt_key;
        expand_key(&cryptor->key, key);
        cryptor->cipher = inverts ? aes->decrypt : aes->encrypt;
        cryptor->block_size = AES_BLOCK_SIZE;
        return kCCSuccess;
    }
    case kCCAlgorithmDES:
        if (size != kCCKeySizeDES) return kCCKeySizeError;
        des_set_key(&cryptor->key.des, key);
        cryptor->cipher = (nettle_cipher_func *)(inverts ? des_decrypt : des_encrypt);
        cryptor->block_size = DES_BLOCK_SIZE;
        return kCCSuccess;
    case kCCAlgorithm3DES:
        if (size != kCCKeySize3DES) return kCCKeySizeError;
        des3_set_key(&cryptor->key.des3, key);
        cryptor->cipher = (nettle_cipher_func *)(inverts ? des3_decrypt : des3_encrypt);
        cryptor->block_size = DES3_BLOCK_SIZE;
        return kCCSuccess;
    case kCCAlgorithmCAST:
        if (size < kCCKeySizeMinCAST || size > kCCKeySizeMaxCAST) return kCCKeySizeError;
        cast5_set_key(&cryptor->key.cast, size, key);
        cryptor->cipher = (nettle_cipher_func *)(inverts ? cast128_decrypt : cast128_encrypt);
        cryptor->block_size = kCCBlockSizeCAST;
        return kCCSuccess;
    case kCCAlgorithmRC2:
        if (size < kCCKeySizeMinRC2 || size > kCCKeySizeMaxRC2) return kCCKeySizeError;
        arctwo_set_key(&cryptor->key.rc2, size, key);
        cryptor->cipher = (nettle_cipher_func *)(inverts ? arctwo_decrypt : arctwo_encrypt);
        cryptor->block_size = kCCBlockSizeRC2;
        return kCCSuccess;
    case kCCAlgorithmBlowfish:
        if (size < kCCKeySizeMinBlowfish || size > kCCKeySizeMaxBlowfish) return kCCKeySizeError;
        blowfish_set_key(&cryptor->key.blowfish, size, key);
        cryptor->cipher = (nettle_cipher_func *)(inverts ? blowfish_decrypt : blowfish_encrypt);
        cryptor->block_size = kCCBlockSizeBlowfish;
        return kCCSuccess;
    case kCCAlgorithmRC4:
        if (size < kCCKeySizeMinRC4 || size > kCCKeySizeMaxRC4) return kCCKeySizeError;
        // The algorithm reads no more of a key than this.
        arcfour_set_key(&cryptor->key.rc4, size < ARCFOUR_MAX_KEY_SIZE ? size : ARCFOUR_MAX_KEY_SIZE, key);
        cryptor->mode = kCCModeRC4;
        cryptor->block_size = 1;
        return kCCSuccess;
    default: return kCCParamError;
    }
}

// Makes the next block of the key stream. In CFB, the vector is then filled with the cipher text as that appears.
static void advance_stream(CCCryptorRef cryptor) {
    size_t size = cryptor->block_size;
    cryptor->cipher(&cryptor->key, size, cryptor->stream, cryptor->vector);
    cryptor->stream_position = 0;
    if (cryptor->mode == kCCModeOFB) memcpy(cryptor->vector, cryptor->stream, size);
    if (cryptor->mode == kCCModeCFB8) memmove(cryptor->vector, cryptor->vector + 1, size - 1);
    if (cryptor->mode != kCCModeCTR) return;
    while (size > 0 && ++cryptor->vector[size - 1] == 0) size--;
}

static void process_stream(CCCryptorRef cryptor, uint8_t *output, const uint8_t *input, size_t size) {
    if (cryptor->mode == kCCModeRC4) {
        arcfour_crypt(&cryptor->key.rc4, size, output, input);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        if (cryptor->stream_position == cryptor->block_size || cryptor->mode == kCCModeCFB8) advance_stream(cryptor);
        uint8_t given = input[i];
        output[i] = given ^ cryptor->stream[cryptor->stream_position];
        uint8_t encrypted = cryptor->decrypts ? given : output[i];
        if (cryptor->mode == kCCModeCFB) cryptor->vector[cryptor->stream_position] = encrypted;
        if (cryptor->mode == kCCModeCFB8) cryptor->vector[cryptor->block_size - 1] = encrypted;
        cryptor->stream_position++;
    }
}

// `size` is a multiple of the block size. The output may be the input itself.
static void process_blocks(CCCryptorRef cryptor, uint8_t *output, const uint8_t *input, size_t size) {
    if (cryptor->mode == kCCModeECB)
        cryptor->cipher(&cryptor->key, size, output, input);
    else if (cryptor->decrypts)
        cbc_decrypt(&cryptor->key, cryptor->cipher, cryptor->block_size, cryptor->vector, size, output, input);
    else
        cbc_encrypt(&cryptor->key, cryptor->cipher, cryptor->block_size, cryptor->vector, size, output, input);
}

CCCryptorStatus CCCryptorCreate(CCOperation operation, CCAlgorithm algorithm, CCOptions options, const void *key,
                                size_t keySize, const void *vector, CCCryptorRef *cryptor) {
    CCMode mode = options & kCCOptionECBMode ? kCCModeECB : kCCModeCBC;
    CCPadding padding = options & kCCOptionPKCS7Padding ? ccPKCS7Padding : ccNoPadding;
    return CCCryptorCreateWithMode(operation, mode, algorithm, padding, vector, key, keySize, NULL, 0, 0, 0, cryptor);
}

static bool is_known_mode(CCMode mode, CCAlgorithm algorithm) {
    if (mode == kCCModeRC4) return algorithm == kCCAlgorithmRC4;
    return (mode >= kCCModeECB && mode <= kCCModeCTR) || mode == kCCModeOFB || mode == kCCModeCFB8;
}

CCCryptorStatus CCCryptorCreateWithMode(CCOperation operation, CCMode mode, CCAlgorithm algorithm, CCPadding padding,
                                        const void *vector, const void *key, size_t keySize, __unused const void *tweak,
                                        __unused size_t tweakSize, int rounds, __unused CCModeOptions options,
                                        CCCryptorRef *cryptor) {
    if (!cryptor || !key || operation > kCCDecrypt) return kCCParamError;
    *cryptor = NULL;
    if (!is_known_mode(mode, algorithm) || rounds != 0) return kCCUnimplemented;
    CCCryptorRef created = calloc(1, sizeof *created);
    if (!created) return kCCMemoryFailure;
    created->decrypts = operation == kCCDecrypt;
    created->mode = mode;
    CCCryptorStatus status = set_key(created, algorithm, key, keySize);
    if (status != kCCSuccess) {
        CCCryptorRelease(created);
        return status;
    }
    created->pads = padding == ccPKCS7Padding && !is_stream(created);
    *cryptor = created;
    return CCCryptorReset(created, vector);
}

CCCryptorStatus CCCryptorReset(CCCryptorRef cryptor, const void *vector) {
    if (!cryptor) return kCCParamError;
    cryptor->pending_size = 0;
    cryptor->stream_position = cryptor->block_size;
    memset(cryptor->vector, 0, sizeof cryptor->vector);
    if (vector && cryptor->mode != kCCModeECB && cryptor->mode != kCCModeRC4)
        memcpy(cryptor->vector, vector, cryptor->block_size);
    return kCCSuccess;
}

CCCryptorStatus CCCryptorRelease(CCCryptorRef cryptor) {
    if (cryptor) explicit_bzero(cryptor, sizeof *cryptor);
    free(cryptor);
    return kCCSuccess;
}

size_t CCCryptorGetOutputLength(CCCryptorRef cryptor, size_t inputSize, bool final) {
    if (is_stream(cryptor)) return inputSize;
    size_t total = cryptor->pending_size + inputSize;
    size_t in_whole_blocks = total - total % cryptor->block_size;
    if (final) return cryptor->pads && !cryptor->decrypts ? in_whole_blocks + cryptor->block_size : total;
    bool may_end_in_padding = cryptor->pads && cryptor->decrypts && total > 0 && total == in_whole_blocks;
    return may_end_in_padding ? total - cryptor->block_size : in_whole_blocks;
}

// Tells the caller the size of the output, and returns whether there is room for it.
static bool announce(size_t size, size_t room, size_t *written) {
    if (written) *written = size;
    return size <= room;
}

CCCryptorStatus CCCryptorUpdate(CCCryptorRef cryptor, const void *input, size_t inputSize, void *output, size_t room,
                                size_t *written) {
    if (!cryptor) return kCCParamError;
    size_t size = CCCryptorGetOutputLength(cryptor, inputSize, false);
    if (!announce(size, room, written)) return kCCBufferTooSmall;
    if (inputSize == 0) return kCCSuccess;
    if (is_stream(cryptor)) {
        process_stream(cryptor, output, input, size);
        return kCCSuccess;
    }
    if (size == 0) {
        memcpy(cryptor->pending + cryptor->pending_size, input, inputSize);
        cryptor->pending_size += inputSize;
        return kCCSuccess;
    }

    // The blocks are assembled in the output and processed there, in an order that lets the output be the input.
    size_t taken = size - cryptor->pending_size;
    size_t rest_size = inputSize - taken;
    uint8_t rest[MAX_BLOCK_SIZE];
    memcpy(rest, (const uint8_t *)input + taken, rest_size);
    memmove((uint8_t *)output + cryptor->pending_size, input, taken);
    memcpy(output, cryptor->pending, cryptor->pending_size);
    process_blocks(cryptor, output, output, size);
    memcpy(cryptor->pending, rest, rest_size);
    cryptor->pending_size = rest_size;
    return kCCSuccess;
}

static CCCryptorStatus add_padding(CCCryptorRef cryptor, void *output, size_t room, size_t *written) {
    if (!announce(cryptor->block_size, room, written)) return kCCBufferTooSmall;
    size_t padding = cryptor->block_size - cryptor->pending_size;
    memset(cryptor->pending + cryptor->pending_size, (int)padding, padding);
    process_blocks(cryptor, output, cryptor->pending, cryptor->block_size);
    cryptor->pending_size = 0;
    return kCCSuccess;
}

static CCCryptorStatus remove_padding(CCCryptorRef cryptor, void *output, size_t room, size_t *written) {
    // A copy does the work, so that the call can be repeated with more room.
    struct _CCCryptor copy = *cryptor;
    process_blocks(&copy, copy.pending, copy.pending, copy.block_size);
    size_t padding = copy.pending[copy.block_size - 1];
    bool is_valid = padding > 0 && padding <= copy.block_size;
    CCCryptorStatus status = kCCSuccess;
    if (!is_valid) {
        status = kCCDecodeError;
    } else if (!announce(copy.block_size - padding, room, written)) {
        status = kCCBufferTooSmall;
    } else {
        memcpy(output, copy.pending, copy.block_size - padding);
        cryptor->pending_size = 0;
    }
    explicit_bzero(&copy, sizeof copy);
    return status;
}

CCCryptorStatus CCCryptorFinal(CCCryptorRef cryptor, void *output, size_t room, size_t *written) {
    if (!cryptor) return kCCParamError;
    if (written) *written = 0;
    if (cryptor->pads && !cryptor->decrypts) return add_padding(cryptor, output, room, written);
    if (cryptor->pending_size == 0) return kCCSuccess;
    if (cryptor->pending_size != cryptor->block_size) return kCCAlignmentError;
    return remove_padding(cryptor, output, room, written);
}

static CCCryptorStatus process_all(CCCryptorRef cryptor, const void *input, size_t input_size, uint8_t *output,
                                   size_t room, size_t *written) {
    if (!announce(CCCryptorGetOutputLength(cryptor, input_size, true), room, written)) return kCCBufferTooSmall;
    size_t body = 0;
    size_t tail = 0;
    CCCryptorStatus status = CCCryptorUpdate(cryptor, input, input_size, output, room, &body);
    if (status == kCCSuccess) status = CCCryptorFinal(cryptor, output + body, room - body, &tail);
    if (written) *written = body + tail;
    return status;
}

CCCryptorStatus CCCrypt(CCOperation operation, CCAlgorithm algorithm, CCOptions options, const void *key,
                        size_t keySize, const void *vector, const void *input, size_t inputSize, void *output,
                        size_t room, size_t *written) {
    CCCryptorRef cryptor;
    CCCryptorStatus status = CCCryptorCreate(operation, algorithm, options, key, keySize, vector, &cryptor);
    if (status != kCCSuccess) return status;
    status = process_all(cryptor, input, inputSize, output, room, written);
    CCCryptorRelease(cryptor);
    return status;
}

// Byte order. Every CPU that Holdfast runs on is little-endian.
#ifndef _OS_OSBYTEORDER_H
#define _OS_OSBYTEORDER_H
#include <stdint.h>
#include <sys/cdefs.h>

enum { OSUnknownByteOrder, OSLittleEndian, OSBigEndian };
__header_inline int32_t OSHostByteOrder(void) { return OSLittleEndian; }

// These are macros so that the result of a constant is a constant.
#define OSSwapInt16(value) __builtin_bswap16(value)
#define OSSwapConstInt16(value) OSSwapInt16(value)
#define OSSwapHostToBigInt16(value) OSSwapInt16(value)
#define OSSwapHostToBigConstInt16(value) OSSwapInt16(value)
#define OSSwapBigToHostInt16(value) OSSwapInt16(value)
#define OSSwapBigToHostConstInt16(value) OSSwapInt16(value)
#define OSSwapHostToLittleInt16(value) ((uint16_t)(value))
#define OSSwapHostToLittleConstInt16(value) ((uint16_t)(value))
#define OSSwapLittleToHostInt16(value) ((uint16_t)(value))
#define OSSwapLittleToHostConstInt16(value) ((uint16_t)(value))

#define OSSwapInt32(value) __builtin_bswap32(value)
#define OSSwapConstInt32(value) OSSwapInt32(value)
#define OSSwapHostToBigInt32(value) OSSwapInt32(value)
#define OSSwapHostToBigConstInt32(value) OSSwapInt32(value)
#define OSSwapBigToHostInt32(value) OSSwapInt32(value)
#define OSSwapBigToHostConstInt32(value) OSSwapInt32(value)
#define OSSwapHostToLittleInt32(value) ((uint32_t)(value))
#define OSSwapHostToLittleConstInt32(value) ((uint32_t)(value))
#define OSSwapLittleToHostInt32(value) ((uint32_t)(value))
#define OSSwapLittleToHostConstInt32(value) ((uint32_t)(value))

#define OSSwapInt64(value) __builtin_bswap64(value)
#define OSSwapConstInt64(value) OSSwapInt64(value)
#define OSSwapHostToBigInt64(value) OSSwapInt64(value)
#define OSSwapHostToBigConstInt64(value) OSSwapInt64(value)
#define OSSwapBigToHostInt64(value) OSSwapInt64(value)
#define OSSwapBigToHostConstInt64(value) OSSwapInt64(value)
#define OSSwapHostToLittleInt64(value) ((uint64_t)(value))
#define OSSwapHostToLittleConstInt64(value) ((uint64_t)(value))
#define OSSwapLittleToHostInt64(value) ((uint64_t)(value))
#define OSSwapLittleToHostConstInt64(value) ((uint64_t)(value))

// OSReadBigInt32(base, offset), OSWriteLittleInt16(base, offset, value) and so on. The address need not be aligned.
#define __OS_ACCESSORS(Order, bits)                                                                                    \
    __header_inline uint##bits##_t OSRead##Order##Int##bits(const volatile void *base, uintptr_t offset) {             \
        uint##bits##_t value;                                                                                          \
        __builtin_memcpy(&value, (const char *)base + offset, sizeof value);                                           \
        return OSSwap##Order##ToHostInt##bits(value);                                                                  \
    }                                                                                                                  \
    __header_inline void OSWrite##Order##Int##bits(volatile void *base, uintptr_t offset, uint##bits##_t value) {      \
        value = OSSwapHostTo##Order##Int##bits(value);                                                                 \
        __builtin_memcpy((char *)base + offset, &value, sizeof value);                                                 \
    }
__OS_ACCESSORS(Big, 16)
__OS_ACCESSORS(Big, 32)
__OS_ACCESSORS(Big, 64)
__OS_ACCESSORS(Little, 16)
__OS_ACCESSORS(Little, 32)
__OS_ACCESSORS(Little, 64)

#endif

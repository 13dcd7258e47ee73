// Byte order. Every CPU that Holdfast runs on is little-endian.
#ifndef __COREFOUNDATION_CFBYTEORDER__
#define __COREFOUNDATION_CFBYTEORDER__
#include <CoreFoundation/CFBase.h>
#include <libkern/OSByteOrder.h>

CF_API_BEGIN

typedef CFIndex CFByteOrder;
enum { CFByteOrderUnknown, CFByteOrderLittleEndian, CFByteOrderBigEndian };
CF_INLINE CFByteOrder CFByteOrderGetCurrent(void) { return CFByteOrderLittleEndian; }

CF_INLINE uint16_t CFSwapInt16(uint16_t value) { return OSSwapInt16(value); }
CF_INLINE uint16_t CFSwapInt16BigToHost(uint16_t value) { return OSSwapBigToHostInt16(value); }
CF_INLINE uint16_t CFSwapInt16HostToBig(uint16_t value) { return OSSwapHostToBigInt16(value); }
CF_INLINE uint16_t CFSwapInt16LittleToHost(uint16_t value) { return OSSwapLittleToHostInt16(value); }
CF_INLINE uint16_t CFSwapInt16HostToLittle(uint16_t value) { return OSSwapHostToLittleInt16(value); }

CF_INLINE uint32_t CFSwapInt32(uint32_t value) { return OSSwapInt32(value); }
CF_INLINE uint32_t CFSwapInt32BigToHost(uint32_t value) { return OSSwapBigToHostInt32(value); }
CF_INLINE uint32_t CFSwapInt32HostToBig(uint32_t value) { return OSSwapHostToBigInt32(value); }
CF_INLINE uint32_t CFSwapInt32LittleToHost(uint32_t value) { return OSSwapLittleToHostInt32(value); }
CF_INLINE uint32_t CFSwapInt32HostToLittle(uint32_t value) { return OSSwapHostToLittleInt32(value); }

CF_INLINE uint64_t CFSwapInt64(uint64_t value) { return OSSwapInt64(value); }
CF_INLINE uint64_t CFSwapInt64BigToHost(uint64_t value) { return OSSwapBigToHostInt64(value); }
CF_INLINE uint64_t CFSwapInt64HostToBig(uint64_t value) { return OSSwapHostToBigInt64(value); }
CF_INLINE uint64_t CFSwapInt64LittleToHost(uint64_t value) { return OSSwapLittleToHostInt64(value); }
CF_INLINE uint64_t CFSwapInt64HostToLittle(uint64_t value) { return OSSwapHostToLittleInt64(value); }

// A swapped number is big-endian.
typedef struct {
    uint32_t v;
} CFSwappedFloat32;
typedef struct {
    uint64_t v;
} CFSwappedFloat64;

#define __CF_FLOAT_CONVERSIONS(Name, bits)                                                                             \
    CF_INLINE CFSwappedFloat##bits CFConvert##Name##HostToSwapped(Float##bits number) {                                \
        CFSwappedFloat##bits swapped;                                                                                  \
        __builtin_memcpy(&swapped, &number, sizeof swapped);                                                           \
        swapped.v = CFSwapInt##bits(swapped.v);                                                                        \
        return swapped;                                                                                                \
    }                                                                                                                  \
    CF_INLINE Float##bits CFConvert##Name##SwappedToHost(CFSwappedFloat##bits swapped) {                               \
        Float##bits number;                                                                                            \
        swapped.v = CFSwapInt##bits(swapped.v);                                                                        \
        __builtin_memcpy(&number, &swapped, sizeof number);                                                            \
        return number;                                                                                                 \
    }
__CF_FLOAT_CONVERSIONS(Float32, 32)
__CF_FLOAT_CONVERSIONS(Float, 32)
__CF_FLOAT_CONVERSIONS(Float64, 64)
__CF_FLOAT_CONVERSIONS(Double, 64)

CF_API_END

#endif

// CFData.
#import "bridge.h"

CFTypeID CFDataGetTypeID(void) { return (CFTypeID)[NSData class]; }

CFDataRef CFDataCreate(__unused CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length) {
    return (CFDataRef)[[NSData alloc] initWithBytes:bytes length:(NSUInteger)length];
}

CFDataRef CFDataCreateWithBytesNoCopy(__unused CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
                                      CFAllocatorRef deallocator) {
    bool frees = deallocator != kCFAllocatorNull;
    return (CFDataRef)[[NSData alloc] initWithBytesNoCopy:(void *)bytes length:(NSUInteger)length freeWhenDone:frees];
}

// -copy could return the same object, whose bytes may belong to the caller.
CFDataRef CFDataCreateCopy(CFAllocatorRef allocator, CFDataRef data) {
    return CFDataCreate(allocator, CFDataGetBytePtr(data), CFDataGetLength(data));
}

CFMutableDataRef CFDataCreateMutable(__unused CFAllocatorRef allocator, CFIndex capacity) {
    return (CFMutableDataRef)[[NSMutableData alloc] initWithCapacity:(NSUInteger)capacity];
}

CFMutableDataRef CFDataCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity, CFDataRef data) {
    CFMutableDataRef copy = CFDataCreateMutable(allocator, capacity);
    [(NSMutableData *)copy appendData:(NSData *)data];
    return copy;
}

CFIndex CFDataGetLength(CFDataRef data) { return (CFIndex)[(NSData *)data length]; }
const UInt8 *CFDataGetBytePtr(CFDataRef data) { return [(NSData *)data bytes]; }
UInt8 *CFDataGetMutableBytePtr(CFMutableDataRef data) { return [(NSMutableData *)data mutableBytes]; }

void CFDataGetBytes(CFDataRef data, CFRange range, UInt8 *bytes) {
    [(NSData *)data getBytes:bytes range:hf_ns_range(range)];
}

CFRange CFDataFind(CFDataRef data, CFDataRef wanted, CFRange range, CFDataSearchFlags flags) {
    NSDataSearchOptions options = 0;
    if (flags & kCFDataSearchBackwards) options |= NSDataSearchBackwards;
    if (flags & kCFDataSearchAnchored) options |= NSDataSearchAnchored;
    return hf_cf_range([(NSData *)data rangeOfData:(NSData *)wanted options:options range:hf_ns_range(range)]);
}

void CFDataSetLength(CFMutableDataRef data, CFIndex length) { [(NSMutableData *)data setLength:(NSUInteger)length]; }

void CFDataIncreaseLength(CFMutableDataRef data, CFIndex extra) {
    [(NSMutableData *)data increaseLengthBy:(NSUInteger)extra];
}

void CFDataAppendBytes(CFMutableDataRef data, const UInt8 *bytes, CFIndex length) {
    [(NSMutableData *)data appendBytes:bytes length:(NSUInteger)length];
}

void CFDataReplaceBytes(CFMutableDataRef data, CFRange range, const UInt8 *bytes, CFIndex length) {
    [(NSMutableData *)data replaceBytesInRange:hf_ns_range(range) withBytes:bytes length:(NSUInteger)length];
}

void CFDataDeleteBytes(CFMutableDataRef data, CFRange range) { CFDataReplaceBytes(data, range, NULL, 0); }

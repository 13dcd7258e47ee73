// CFNumber and CFBoolean.
#import "bridge.h"

Boolean CFBooleanGetValue(CFBooleanRef boolean) { return [(NSNumber *)boolean boolValue] != NO; }

CFTypeID CFNumberGetTypeID(void) { return (CFTypeID)[NSNumber class]; }

// Returns the one of the first six types, which name their sizes, that a type is another name for.
static CFNumberType sized_type(CFNumberType type) {
    static const CFNumberType aliases[] = {
        [kCFNumberCharType] = kCFNumberSInt8Type,       [kCFNumberShortType] = kCFNumberSInt16Type,
        [kCFNumberIntType] = kCFNumberSInt32Type,       [kCFNumberLongType] = kCFNumberSInt64Type,
        [kCFNumberLongLongType] = kCFNumberSInt64Type,  [kCFNumberFloatType] = kCFNumberFloat32Type,
        [kCFNumberDoubleType] = kCFNumberFloat64Type,   [kCFNumberCFIndexType] = kCFNumberSInt64Type,
        [kCFNumberNSIntegerType] = kCFNumberSInt64Type, [kCFNumberCGFloatType] = kCFNumberFloat64Type,
    };
    if (type < kCFNumberSInt8Type || type > kCFNumberMaxType) hf_misuse("%ld is not a CFNumberType", type);
    return aliases[type] ?: type;
}

static NSNumber *number_from(CFNumberType type, const void *value) {
    switch (sized_type(type)) {
    case kCFNumberSInt8Type: return [NSNumber numberWithInt:*(const SInt8 *)value];
    case kCFNumberSInt16Type: return [NSNumber numberWithInt:*(const SInt16 *)value];
    case kCFNumberSInt32Type: return [NSNumber numberWithInt:*(const SInt32 *)value];
    case kCFNumberSInt64Type: return [NSNumber numberWithLongLong:*(const SInt64 *)value];
    case kCFNumberFloat32Type: return [NSNumber numberWithFloat:*(const Float32 *)value];
    default: return [NSNumber numberWithDouble:*(const Float64 *)value];
    }
}

CFNumberRef CFNumberCreate(__unused CFAllocatorRef allocator, CFNumberType type, const void *value) {
    return HF_RETAINED(number_from(type, value));
}

CFNumberType CFNumberGetType(CFNumberRef number) {
    if (CFGetTypeID(number) == CFBooleanGetTypeID()) return kCFNumberCharType;
    // There are no unsigned types, so each takes the next wider one.
    switch ([(NSNumber *)number objCType][0]) {
    case 'c': return kCFNumberSInt8Type;
    case 'C':
    case 's': return kCFNumberSInt16Type;
    case 'S':
    case 'i': return kCFNumberSInt32Type;
    case 'f': return kCFNumberFloat32Type;
    case 'd': return kCFNumberFloat64Type;
    default: return kCFNumberSInt64Type;
    }
}

CFIndex CFNumberGetByteSize(CFNumberRef number) {
    static const CFIndex sizes[] = {
        [kCFNumberSInt8Type] = 1,  [kCFNumberSInt16Type] = 2,  [kCFNumberSInt32Type] = 4,
        [kCFNumberSInt64Type] = 8, [kCFNumberFloat32Type] = 4, [kCFNumberFloat64Type] = 8,
    };
    return sizes[sized_type(CFNumberGetType(number))];
}

Boolean CFNumberIsFloatType(CFNumberRef number) {
    char type = [(NSNumber *)number objCType][0];
    return type == 'f' || type == 'd';
}

// A long double holds each of the types exactly.
static long double exact_value(NSNumber *number) {
    if (CFNumberIsFloatType((CFNumberRef)number)) return number.doubleValue;
    if (number.objCType[0] == 'Q') return number.unsignedLongLongValue;
    return number.longLongValue;
}

Boolean CFNumberGetValue(CFNumberRef number, CFNumberType type, void *value) {
    NSNumber *object = (NSNumber *)number;
    long double stored;
    switch (sized_type(type)) {
    case kCFNumberSInt8Type: stored = *(SInt8 *)value = (SInt8)object.longLongValue; break;
    case kCFNumberSInt16Type: stored = *(SInt16 *)value = object.shortValue; break;
    case kCFNumberSInt32Type: stored = *(SInt32 *)value = object.intValue; break;
    case kCFNumberSInt64Type: stored = *(SInt64 *)value = object.longLongValue; break;
    case kCFNumberFloat32Type: stored = *(Float32 *)value = object.floatValue; break;
    default: stored = *(Float64 *)value = object.doubleValue; break;
    }
    return stored == exact_value(object) || isnan(stored);
}

CFComparisonResult CFNumberCompare(CFNumberRef left, CFNumberRef right, __unused void *context) {
    return (CFComparisonResult)[(NSNumber *)left compare:(NSNumber *)right];
}

// CFMutableCharacterSet.
#import "bridge.h"

CFMutableCharacterSetRef CFCharacterSetCreateMutable(CFAllocatorRef allocator) {
    return (CFMutableCharacterSetRef)[NSMutableCharacterSet new];
}

CFMutableCharacterSetRef CFCharacterSetCreateMutableCopy(CFAllocatorRef allocator, CFCharacterSetRef set) {
    return (CFMutableCharacterSetRef)[(NSCharacterSet *)set mutableCopy];
}

void CFCharacterSetAddCharactersInRange(CFMutableCharacterSetRef set, CFRange range) {
    [(NSMutableCharacterSet *)set addCharactersInRange:hf_ns_range(range)];
}

void CFCharacterSetAddCharactersInString(CFMutableCharacterSetRef set, CFStringRef string) {
    [(NSMutableCharacterSet *)set addCharactersInString:(NSString *)string];
}

void CFCharacterSetRemoveCharactersInRange(CFMutableCharacterSetRef set, CFRange range) {
    [(NSMutableCharacterSet *)set removeCharactersInRange:hf_ns_range(range)];
}

void CFCharacterSetRemoveCharactersInString(CFMutableCharacterSetRef set, CFStringRef string) {
    [(NSMutableCharacterSet *)set removeCharactersInString:(NSString *)string];
}

void CFCharacterSetUnion(CFMutableCharacterSetRef set, CFCharacterSetRef other) {
    @autoreleasepool {
        [(NSMutableCharacterSet *)set formUnionWithCharacterSet:(NSCharacterSet *)other];
    }
}

void CFCharacterSetIntersect(CFMutableCharacterSetRef set, CFCharacterSetRef other) {
    @autoreleasepool {
        [(NSMutableCharacterSet *)set formIntersectionWithCharacterSet:(NSCharacterSet *)other];
    }
}

void CFCharacterSetInvert(CFMutableCharacterSetRef set) { [(NSMutableCharacterSet *)set invert]; }

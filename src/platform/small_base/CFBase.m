#import <Foundation/Foundation.h>

CFIndex CFGetRetainCount(CFTypeRef object) { return (CFIndex)MIN([(id)object retainCount], (NSUInteger)LONG_MAX); }
CFTypeRef CFRetain(CFTypeRef object) { return [(id)object retain]; }
void CFRelease(CFTypeRef object) { [(id)object release]; }
CFTypeRef CFAutorelease(CFTypeRef object) { return [(id)object autorelease]; }

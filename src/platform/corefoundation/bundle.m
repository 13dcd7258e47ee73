// CFBundle. A bundle and its dictionary live for good.
#import "bridge.h"

CFBundleRef CFBundleGetMainBundle(void) {
    @autoreleasepool {
        return (CFBundleRef)NSBundle.mainBundle;
    }
}

CFTypeRef CFBundleGetValueForInfoDictionaryKey(CFBundleRef bundle, CFStringRef key) {
    @autoreleasepool {
        return [(NSBundle *)bundle infoDictionary][(NSString *)key];
    }
}

CFStringRef CFBundleGetIdentifier(CFBundleRef bundle) {
    return CFBundleGetValueForInfoDictionaryKey(bundle, kCFBundleIdentifierKey);
}

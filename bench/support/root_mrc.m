#import "root.h"
#include <stdio.h>
#include <string.h>
#if !defined(PEER_OBJFW) && !defined(PEER_GCC)
#import <objc/objc-arc.h>
#endif

// clang-format off
@implementation Root
+ (instancetype)alloc { return class_createInstance(self, 0); }
+ (instancetype)allocWithExtraBytes:(unsigned long)bytes { return class_createInstance(self, bytes); }
+ (instancetype)new { return [[self alloc] init]; }
+ (Class)class { return self; }
+ (id)retain { return self; }
+ (void)release {}
+ (id)autorelease { return self; }
- (instancetype)init { return self; }
- (void)dealloc { object_dispose(self); }
#ifdef PEER_GCC
- (id)copy { return self; }
#else
- (id)copy { return objc_retain(self); }
- (id)copyWithZone:(void *)zone { return objc_retain(self); }
#ifdef PEER_OBJFW
- (void)_usesRuntimeRR {}
- (id)retain { return _objc_rootRetain(self); }
- (void)release { _objc_rootRelease(self); }
- (id)autorelease { return _objc_rootAutorelease(self); }
- (bool)allowsWeakReference { return true; }
- (bool)retainWeakReference { return _objc_rootTryRetain(self); }
#else
- (void)_ARCCompliantRetainRelease {}
+ (void)_TrivialAllocInit {}
- (id)retain { return objc_retain_fast_np(self); }
- (void)release { objc_release_fast_np(self); }
- (id)autorelease { return objc_autorelease(self); }
#endif
#endif
@end
// clang-format on

@implementation Leaf
@end

static long one(__attribute__((unused)) id self, __attribute__((unused)) SEL selector) { return 1; }

const IMP return_one = (IMP)(void *)one;
const char return_one_types[] = "q16@0:8";

SEL numbered_selector(const char *prefix, long number) {
    char name[64];
    snprintf(name, sizeof name, "%s%ld", prefix, number);
    return sel_registerName(name);
}

Class numbered_class(Class superclass, const char *prefix, long number) {
    char name[64];
    snprintf(name, sizeof name, "%s%ld", prefix, number);
    // ObjFW keeps the caller's string.
    return objc_allocateClassPair(superclass, strdup(name), 0); // NOLINT(clang-analyzer-unix.Malloc)
}

// The root class. A class object would inherit the instance methods. It has its own instead, as on Apple's systems, so
// that replacing one of a pair leaves the other alone.
#import "string_support.h"
#import <objc/objc-arc.h>

// libobjc2 exports this without declaring it, and the runtime does likewise.
BOOL objc_create_block_classes_as_subclasses_of(Class superclass);

static BOOL descends_from(Class cls, Class ancestor) {
    while (cls && cls != ancestor) cls = class_getSuperclass(cls);
    return cls != Nil;
}

static BOOL inherits_protocol(Class cls, Protocol *protocol) {
    for (; cls; cls = class_getSuperclass(cls))
        if (class_conformsToProtocol(cls, protocol)) return YES;
    return NO;
}

static void require_selector(NSObject *receiver, SEL selector) {
    if (!selector) [receiver doesNotRecognizeSelector:selector];
}

// A method that takes fewer arguments ignores the registers that hold the rest.
static id perform(id receiver, SEL selector, id first, id second) {
    require_selector(receiver, selector);
    return ((id(*)(id, SEL, id, id))(void (*)(void))objc_msgSend)(receiver, selector, first, second);
}

static IMP method_for(id receiver, SEL selector) {
    require_selector(receiver, selector);
    return objc_msg_lookup(receiver, selector);
}

static void raise_unrecognized(id receiver, SEL selector) {
    BOOL is_class = object_isClass(receiver);
    [NSException
         raise:NSInvalidArgumentException
        format:@"%c[%s %s]: unrecognized selector sent to %s %p", is_class ? '+' : '-', class_getName([receiver class]),
               sel_getName(selector), is_class ? "class" : "instance", (void *)receiver];
}

@implementation NSObject

// This runs before the +load of any subclass or category.
+ (void)load {
    if (class_getSuperclass(self)) return; // a subclass said [super load]
    hf_register_tagged_literals();
    objc_create_block_classes_as_subclasses_of(self);
    class_addProtocol(objc_lookUpClass("_NSBlock"), @protocol(NSCopying));
}

+ (void)initialize {
}

// Life and death. The two markers tell the runtime that it may do these methods' jobs without sending the messages.

+ (void)_TrivialAllocInit {
}

- (void)_ARCCompliantRetainRelease {
}

+ (instancetype)new {
    return objc_alloc_init(self);
}

+ (instancetype)alloc {
    return _objc_rootAlloc(self);
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    return _objc_rootAllocWithZone(self, zone);
}

- (instancetype)init {
    return self;
}

- (void)dealloc {
    _objc_rootDealloc(self);
}

- (instancetype)retain {
    return _objc_rootRetain(self);
}

- (oneway void)release {
    _objc_rootRelease(self);
}

- (instancetype)autorelease {
    return _objc_rootAutorelease(self);
}

- (NSUInteger)retainCount {
    return _objc_rootRetainCount(self);
}

- (BOOL)allowsWeakReference {
    return !_objc_rootIsDeallocating(self);
}

- (BOOL)retainWeakReference {
    return _objc_rootTryRetain(self);
}

- (NSZone *)zone {
    return NULL;
}

// A class is never counted and never dies.

+ (instancetype)retain {
    return (id)self;
}

+ (oneway void)release {
}

+ (instancetype)autorelease {
    return (id)self;
}

+ (NSUInteger)retainCount {
    return NSUIntegerMax;
}

+ (BOOL)allowsWeakReference {
    return YES;
}

+ (BOOL)retainWeakReference {
    return YES;
}

+ (id)init {
    return (id)self;
}

+ (void)dealloc {
}

+ (NSZone *)zone {
    return NULL;
}

// Copying

+ (id)copy {
    return self;
}

+ (id)mutableCopy {
    return self;
}

- (id)copy {
    return [(id<NSCopying>)self copyWithZone:NULL];
}

- (id)mutableCopy {
    return [(id<NSMutableCopying>)self mutableCopyWithZone:NULL];
}

+ (id)copyWithZone:(NSZone *)zone {
    return self;
}

+ (id)mutableCopyWithZone:(NSZone *)zone {
    return self;
}

// Identity

- (instancetype)self {
    return self;
}

- (BOOL)isEqual:(id)object {
    return object == self;
}

+ (id)self {
    return self;
}

+ (BOOL)isEqual:(id)object {
    return object == self;
}

- (NSUInteger)hash {
    return _objc_rootHash(self);
}

+ (NSUInteger)hash {
    return _objc_rootHash(self);
}

- (NSString *)description {
    return [NSString stringWithFormat:@"<%s: %p>", class_getName([self class]), (void *)self];
}

+ (NSString *)description {
    return NSStringFromClass(self);
}

- (NSString *)debugDescription {
    return [self description];
}

+ (NSString *)debugDescription {
    return [self description];
}

// Classes and protocols

- (Class)class {
    return object_getClass(self);
}

+ (Class)class {
    return self;
}

- (Class)superclass {
    return class_getSuperclass([self class]);
}

+ (Class)superclass {
    return class_getSuperclass(self);
}

- (BOOL)isProxy {
    return NO;
}

+ (BOOL)isProxy {
    return NO;
}

// An instance goes by -class, so a subclass that hides itself, as key-value observing's do, stays hidden.
- (BOOL)isKindOfClass:(Class)cls {
    return descends_from([self class], cls);
}

+ (BOOL)isKindOfClass:(Class)cls {
    return descends_from(object_getClass(self), cls);
}

- (BOOL)isMemberOfClass:(Class)cls {
    return [self class] == cls;
}

+ (BOOL)isMemberOfClass:(Class)cls {
    return object_getClass(self) == cls;
}

+ (BOOL)isSubclassOfClass:(Class)cls {
    return descends_from(self, cls);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    return inherits_protocol([self class], protocol);
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol {
    return inherits_protocol(self, protocol);
}

// Messages

- (BOOL)respondsToSelector:(SEL)selector {
    Class cls = [self class];
    // Unlike object_getClass, the isa leads to the methods that were added to this object alone.
    bool is_tagged = (uintptr_t)self % (1 << OBJC_SMALL_OBJECT_SHIFT); // clang warns of a mask
    if (!is_tagged && cls == object_getClass(self)) cls = *(Class *)(void *)self;
    return class_respondsToSelector(cls, selector);
}

+ (BOOL)respondsToSelector:(SEL)selector {
    return class_respondsToSelector(object_getClass(self), selector);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector {
    return class_respondsToSelector(self, selector);
}

- (IMP)methodForSelector:(SEL)selector {
    return method_for(self, selector);
}

+ (IMP)methodForSelector:(SEL)selector {
    return method_for(self, selector);
}

+ (IMP)instanceMethodForSelector:(SEL)selector {
    require_selector((id)self, selector);
    return class_getMethodImplementation(self, selector);
}

- (id)performSelector:(SEL)selector {
    return perform(self, selector, nil, nil);
}

+ (id)performSelector:(SEL)selector {
    return perform(self, selector, nil, nil);
}

- (id)performSelector:(SEL)selector withObject:(id)object {
    return perform(self, selector, object, nil);
}

+ (id)performSelector:(SEL)selector withObject:(id)object {
    return perform(self, selector, object, nil);
}

- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second {
    return perform(self, selector, first, second);
}

+ (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second {
    return perform(self, selector, first, second);
}

+ (BOOL)resolveClassMethod:(SEL)selector {
    return NO;
}

+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return NO;
}

- (id)forwardingTargetForSelector:(SEL)selector {
    return nil;
}

+ (id)forwardingTargetForSelector:(SEL)selector {
    return nil;
}

- (void)doesNotRecognizeSelector:(SEL)selector {
    raise_unrecognized(self, selector);
}

+ (void)doesNotRecognizeSelector:(SEL)selector {
    raise_unrecognized(self, selector);
}

@end

#import <Foundation/Foundation.h>
#include <objc/runtime.h>

// The classes have NSCoding's methods already.
#pragma clang diagnostic ignored "-Wprotocol"

// NOLINTBEGIN(bugprone-macro-parentheses): the replacement is a category
#define DEFINE_SECURE_CODING(Name)                                                                                     \
    @implementation Name (HoldfastSecureCoding)                                                                        \
    +(BOOL)supportsSecureCoding {                                                                                      \
        return YES;                                                                                                    \
    }                                                                                                                  \
    @end
// NOLINTEND(bugprone-macro-parentheses)
HOLDFAST_SECURELY_CODED(DEFINE_SECURE_CODING)

@implementation NSCoder (HoldfastObjects)

static id top_level_object(NSError **error, id(NS_NOESCAPE ^ decode)(void)) {
    NSInteger code = NSCoderValueNotFoundError;
    NSString *reason = @"The archive has no object for that key";
    @try {
        id object = decode();
        if (object) return object;
    } @catch (NSException *exception) {
        code = NSCoderReadCorruptError;
        reason = exception.description;
    }
    if (error)
        *error = [NSError errorWithDomain:NSCocoaErrorDomain code:code userInfo:@{NSDebugDescriptionErrorKey : reason}];
    return nil;
}

- (id)decodePropertyListForKey:(NSString *)key {
    NSArray *classes =
        @[ NSArray.class, NSData.class, NSDate.class, NSDictionary.class, NSNumber.class, NSString.class ];
    return [self decodeObjectOfClasses:[NSSet setWithArray:classes] forKey:key];
}

- (NSArray *)decodeArrayOfObjectsOfClass:(Class)cls forKey:(NSString *)key {
    return [self decodeObjectOfClasses:[NSSet setWithObjects:NSArray.class, cls, nil] forKey:key];
}

- (id)decodeTopLevelObjectForKey:(NSString *)key error:(NSError **)error {
    return top_level_object(error, ^{
        return [self decodeObjectForKey:key];
    });
}

- (id)decodeTopLevelObjectOfClass:(Class)cls forKey:(NSString *)key error:(NSError **)error {
    return [self decodeTopLevelObjectOfClasses:[NSSet setWithObject:cls] forKey:key error:error];
}

- (id)decodeTopLevelObjectOfClasses:(NSSet *)classes forKey:(NSString *)key error:(NSError **)error {
    return top_level_object(error, ^{
        return [self decodeObjectOfClasses:classes forKey:key];
    });
}

@end

@implementation NSError (HoldfastObjects)

- (NSString *)helpAnchor {
    return self.userInfo[NSHelpAnchorErrorKey];
}

- (NSArray *)underlyingErrors {
    NSError *single = self.userInfo[NSUnderlyingErrorKey];
    NSArray *several = self.userInfo[NSMultipleUnderlyingErrorsKey] ?: @[];
    return single ? [@[ single ] arrayByAddingObjectsFromArray:several] : several;
}

@end

@implementation NSValue (HoldfastObjects)

- (void)getValue:(void *)value size:(NSUInteger)size {
    NSUInteger ownSize;
    NSGetSizeAndAlignment(self.objCType, &ownSize, NULL);
    if (size != ownSize)
        [NSException
             raise:NSInvalidArgumentException
            format:@"Cannot get a value of type %s, which has %lu bytes, into %lu", self.objCType, ownSize, size];
    [self getValue:value];
}

@end

@implementation NSNotification (HoldfastObjects)

// The class is abstract, and only its factory makes a concrete one.
- (instancetype)initWithName:(NSNotificationName)name object:(id)object userInfo:(NSDictionary *)userInfo {
    [self release];
    return [[NSNotification notificationWithName:name object:object userInfo:userInfo] retain];
}

@end

@implementation NSRunLoop (HoldfastObjects)

- (void)performBlock:(void (^)(void))block {
    [self performInModes:@[ NSDefaultRunLoopMode ] block:block];
}

- (void)performInModes:(NSArray *)modes block:(void (^)(void))block {
    CFRunLoopPerformBlock([self getCFRunLoop], (CFTypeRef)modes, block);
    CFRunLoopWakeUp([self getCFRunLoop]);
}

@end

@implementation NSThread (HoldfastObjects)

static const char quality_key;

- (NSQualityOfService)qualityOfService {
    NSNumber *quality = objc_getAssociatedObject(self, &quality_key);
    return quality ? quality.integerValue : NSQualityOfServiceDefault;
}

- (void)setQualityOfService:(NSQualityOfService)quality {
    objc_setAssociatedObject(self, &quality_key, @(quality), OBJC_ASSOCIATION_RETAIN);
}

@end

@implementation NSUserDefaults (HoldfastObjects)

- (NSURL *)URLForKey:(NSString *)key {
    id value = [self objectForKey:key];
    if ([value isKindOfClass:NSString.class]) return [NSURL fileURLWithPath:[value stringByExpandingTildeInPath]];
    if (![value isKindOfClass:NSData.class]) return nil;
    return [NSKeyedUnarchiver unarchivedObjectOfClass:NSURL.class fromData:value error:NULL];
}

- (void)setURL:(NSURL *)url forKey:(NSString *)key {
    if (!url)
        [self removeObjectForKey:key];
    else if (url.isFileURL)
        [self setObject:url.path.stringByAbbreviatingWithTildeInPath forKey:key];
    else
        [self setObject:[NSKeyedArchiver archivedDataWithRootObject:url] forKey:key];
}

@end

@implementation NSProcessInfo (HoldfastObjects)

- (NSOperatingSystemVersion)operatingSystemVersion {
    enum { VERSION = __MAC_OS_X_VERSION_MIN_REQUIRED };
    return (NSOperatingSystemVersion){VERSION / 10000, VERSION / 100 % 100, VERSION % 100};
}

- (BOOL)isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion)version {
    NSOperatingSystemVersion own = self.operatingSystemVersion;
    if (own.majorVersion != version.majorVersion) return own.majorVersion > version.majorVersion;
    if (own.minorVersion != version.minorVersion) return own.minorVersion > version.minorVersion;
    return own.patchVersion >= version.patchVersion;
}

- (NSString *)userName {
    return NSUserName();
}

- (NSString *)fullUserName {
    return NSFullUserName();
}

@end

@implementation NSUUID (HoldfastObjects)

- (NSComparisonResult)compare:(NSUUID *)other {
    return [self.UUIDString compare:other.UUIDString];
}

@end

// What GNUstep Base lacks of Apple's secure coding, errors, values, notifications, run loops and process information.
#pragma once

#define HOLDFAST_SECURELY_CODED(APPLY)                                                                                 \
    APPLY(NSArray)                                                                                                     \
    APPLY(NSCalendar)                                                                                                  \
    APPLY(NSData)                                                                                                      \
    APPLY(NSDate)                                                                                                      \
    APPLY(NSDictionary)                                                                                                \
    APPLY(NSError)                                                                                                     \
    APPLY(NSIndexSet)                                                                                                  \
    APPLY(NSLocale)                                                                                                    \
    APPLY(NSNull)                                                                                                      \
    APPLY(NSOrderedSet)                                                                                                \
    APPLY(NSSet)                                                                                                       \
    APPLY(NSString)                                                                                                    \
    APPLY(NSTimeZone)                                                                                                  \
    APPLY(NSURL)                                                                                                       \
    APPLY(NSUUID)                                                                                                      \
    APPLY(NSValue)

#define HOLDFAST_DECLARE_SECURE_CODING(Name)                                                                           \
    @interface Name (HoldfastSecureCoding) <NSSecureCoding>                                                            \
    @end
HOLDFAST_SECURELY_CODED(HOLDFAST_DECLARE_SECURE_CODING)

@interface NSCoder (HoldfastObjects)
- (id)decodePropertyListForKey:(NSString *)key;
- (NSArray *)decodeArrayOfObjectsOfClass:(Class)cls forKey:(NSString *)key;
- (id)decodeTopLevelObjectForKey:(NSString *)key error:(NSError **)error;
- (id)decodeTopLevelObjectOfClass:(Class)cls forKey:(NSString *)key error:(NSError **)error;
- (id)decodeTopLevelObjectOfClasses:(NSSet<Class> *)classes forKey:(NSString *)key error:(NSError **)error;
@end

@interface NSError (HoldfastObjects)
@property(readonly, copy) NSString *helpAnchor;
@property(readonly, copy) NSArray<NSError *> *underlyingErrors;
@end

@interface NSValue (HoldfastObjects)
- (void)getValue:(void *)value size:(NSUInteger)size;
@end

@interface NSNotification (HoldfastObjects)
- (instancetype)initWithName:(NSNotificationName)name object:(id)object userInfo:(NSDictionary *)userInfo;
@end

@interface NSRunLoop (HoldfastObjects)
- (void)performBlock:(void (^)(void))block;
- (void)performInModes:(NSArray<NSRunLoopMode> *)modes block:(void (^)(void))block;
@end

@interface NSThread (HoldfastObjects)
/// Recorded only: every thread runs at the same priority.
@property NSQualityOfService qualityOfService;
@end

@interface NSUserDefaults (HoldfastObjects)
- (NSURL *)URLForKey:(NSString *)key;
- (void)setURL:(NSURL *)url forKey:(NSString *)key;
@end

typedef struct {
    NSInteger majorVersion, minorVersion, patchVersion;
} NSOperatingSystemVersion;

@interface NSProcessInfo (HoldfastObjects)
/// That of the macOS which the availability macros name, so that a check for a feature passes.
@property(readonly) NSOperatingSystemVersion operatingSystemVersion;
- (BOOL)isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion)version;
@property(readonly, copy) NSString *userName;
@property(readonly, copy) NSString *fullUserName;
@end

@interface NSUserDefaults (HoldfastSuites)
- (instancetype)initWithSuiteName:(NSString *)name;
@end

@interface NSUUID (HoldfastObjects)
- (NSComparisonResult)compare:(NSUUID *)other;
@end

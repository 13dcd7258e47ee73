#import "string_support.h"
#import <objc/objc-exception.h>

#include <stdatomic.h>

NSExceptionName const NSGenericException = @"NSGenericException";
NSExceptionName const NSInternalInconsistencyException = @"NSInternalInconsistencyException";
NSExceptionName const NSInvalidArgumentException = @"NSInvalidArgumentException";
NSExceptionName const NSMallocException = @"NSMallocException";
NSExceptionName const NSRangeException = @"NSRangeException";

static NSUncaughtExceptionHandler *_Atomic uncaught_handler;

NSUncaughtExceptionHandler *NSGetUncaughtExceptionHandler(void) { return uncaught_handler; }

void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *handler) {
    uncaught_handler = handler;
    objc_setUncaughtExceptionHandler(handler);
}

@implementation NSException

+ (NSException *)exceptionWithName:(NSExceptionName)name reason:(NSString *)reason userInfo:(id)userInfo {
    return [[[self alloc] initWithName:name reason:reason userInfo:userInfo] autorelease];
}

+ (void)raise:(NSExceptionName)name format:(NSString *)format, ... {
    va_list arguments;
    va_start(arguments, format);
    [self raise:name format:format arguments:arguments];
    va_end(arguments);
}

+ (void)raise:(NSExceptionName)name format:(NSString *)format arguments:(va_list)arguments {
    NSString *reason = [[[NSString alloc] initWithFormat:format arguments:arguments] autorelease];
    [[self exceptionWithName:name reason:reason userInfo:nil] raise];
}

- (instancetype)initWithName:(NSExceptionName)name reason:(NSString *)reason userInfo:(id)userInfo {
    if (!(self = [super init])) return nil;
    _name = [name copy];
    _reason = [reason copy];
    _userInfo = [userInfo retain];
    return self;
}

- (void)dealloc {
    [_name release];
    [_reason release];
    [_userInfo release];
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

- (NSString *)description {
    return self.reason ?: self.name ?: [super description];
}

// What the runtime prints if nothing catches the exception.
- (NSString *)debugDescription {
    return self.reason ? [NSString stringWithFormat:@"%@: %@", self.name, self.reason] : self.description;
}

- (void)raise {
    @throw self;
}

@end

// The settings are the request's properties, which its copies and archives carry.
#import <Foundation/Foundation.h>

@implementation NSURLRequest (HoldfastRequests)

- (BOOL)allowsCellularAccess {
    return ![NSURLProtocol propertyForKey:@"avoidsCellularAccess" inRequest:self];
}

- (BOOL)HTTPShouldUsePipelining {
    return [NSURLProtocol propertyForKey:@"HTTPShouldUsePipelining" inRequest:self] != nil;
}

- (NSURLRequestNetworkServiceType)networkServiceType {
    return [[NSURLProtocol propertyForKey:@"networkServiceType" inRequest:self] unsignedIntValue];
}

@end

@implementation NSMutableURLRequest (HoldfastRequests)

- (void)setAllowsCellularAccess:(BOOL)allows {
    [NSURLProtocol setProperty:allows ? nil : @YES forKey:@"avoidsCellularAccess" inRequest:self];
}

- (void)setHTTPShouldUsePipelining:(BOOL)pipelines {
    [NSURLProtocol setProperty:pipelines ? @YES : nil forKey:@"HTTPShouldUsePipelining" inRequest:self];
}

- (void)setNetworkServiceType:(NSURLRequestNetworkServiceType)type {
    [NSURLProtocol setProperty:type ? @(type) : nil forKey:@"networkServiceType" inRequest:self];
}

@end

@implementation NSURLProtocol (HoldfastRequests)

+ (void)removePropertyForKey:(NSString *)key inRequest:(NSMutableURLRequest *)request {
    [self setProperty:nil forKey:key inRequest:request];
}

@end

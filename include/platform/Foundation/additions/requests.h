// The settings of a URL request that GNUstep Base lacks. The first three are hints, which are kept and not acted on.
#pragma once

@interface NSURLRequest (HoldfastRequests)
- (BOOL)allowsCellularAccess;
- (BOOL)HTTPShouldUsePipelining;
- (NSURLRequestNetworkServiceType)networkServiceType;
@end

@interface NSMutableURLRequest (HoldfastRequests)
- (void)setAllowsCellularAccess:(BOOL)allows;
- (void)setHTTPShouldUsePipelining:(BOOL)pipelines;
- (void)setNetworkServiceType:(NSURLRequestNetworkServiceType)type;
@end

@interface NSURLProtocol (HoldfastRequests)
+ (void)removePropertyForKey:(NSString *)key inRequest:(NSMutableURLRequest *)request;
@end

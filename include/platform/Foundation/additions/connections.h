// Loading a URL in the background with NSURLConnection.
#import <Foundation/NSOperation.h>
#import <Foundation/NSURLConnection.h>

@interface NSURLConnection (HoldfastConnections)
+ (void)sendAsynchronousRequest:(NSURLRequest *)request
                          queue:(NSOperationQueue *)queue
              completionHandler:(void (^)(NSURLResponse *response, NSData *data, NSError *error))handler;
@end

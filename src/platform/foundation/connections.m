#import <Foundation/Foundation.h>

@implementation NSURLConnection (HoldfastConnections)

+ (void)sendAsynchronousRequest:(NSURLRequest *)request
                          queue:(NSOperationQueue *)queue
              completionHandler:(void (^)(NSURLResponse *response, NSData *data, NSError *error))handler {
    NSURLRequest *snapshot = [[request copy] autorelease];
    dispatch_async(dispatch_get_global_queue(QOS_CLASS_DEFAULT, 0), ^{
        NSURLResponse *response = nil;
        NSError *error = nil;
        NSData *data = [self sendSynchronousRequest:snapshot returningResponse:&response error:&error];
        if (![self canHandleRequest:snapshot])
            error = [NSError errorWithDomain:NSURLErrorDomain code:NSURLErrorUnsupportedURL userInfo:nil];
        [queue addOperationWithBlock:^{
            handler(response, error ? nil : data, error);
        }];
    });
}

@end

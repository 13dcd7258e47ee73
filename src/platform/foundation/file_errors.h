#import <Foundation/Foundation.h>

// From the patch of Base that reports file errors.
@interface NSError (GSFileErrors)
+ (void)_report:(NSError **)error code:(int)number path:(NSString *)path writing:(BOOL)writing;
+ (void)_report:(NSError **)error unreadablePath:(NSString *)path;
@end

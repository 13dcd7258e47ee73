#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

@protocol XCTActivity <NSObject>
@property(readonly, copy) NSString *name;
@end

@interface XCTContext : NSObject
// Runs the block as a named step of the current test. The name appears in the test's output.
+ (void)runActivityNamed:(NSString *)name block:(XCT_NOESCAPE void (^)(id<XCTActivity> activity))block;
@end

NS_ASSUME_NONNULL_END

#import <Foundation/Foundation.h>

#ifdef __cplusplus
#define XCT_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define XCT_EXPORT extern __attribute__((visibility("default")))
#endif

#define XCT_NOESCAPE __attribute__((noescape))

NS_ASSUME_NONNULL_BEGIN

XCT_EXPORT NSString *const XCTestErrorDomain;

typedef NS_ENUM(NSInteger, XCTestErrorCode) {
    XCTestErrorCodeTimeoutWhileWaiting,
    XCTestErrorCodeFailureWhileWaiting,
};

NS_ASSUME_NONNULL_END

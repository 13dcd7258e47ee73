#import <XCTest/XCTIssue.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTExpectedFailureOptions : NSObject <NSCopying>
// Chooses the issues that are expected. The default accepts them all.
@property(copy) BOOL (^issueMatcher)(XCTIssue *issue);
@property(getter=isEnabled) BOOL enabled;
// Whether the test fails if the expected failure does not occur. The default is YES.
@property(getter=isStrict) BOOL strict;
+ (XCTExpectedFailureOptions *)nonStrictOptions;
@end

// An issue that was expected, as observers see it.
@interface XCTExpectedFailure : NSObject
@property(readonly, copy, nullable) NSString *failureReason;
@property(readonly) XCTIssue *issue;
@end

// These expect a failure in the rest of the test.
XCT_EXPORT void XCTExpectFailure(NSString *_Nullable reason);
XCT_EXPORT void XCTExpectFailureWithOptions(NSString *_Nullable reason, XCTExpectedFailureOptions *options);

// These expect one while the block runs.
XCT_EXPORT void XCTExpectFailureInBlock(NSString *_Nullable reason, XCT_NOESCAPE void (^block)(void));
XCT_EXPORT void XCTExpectFailureWithOptionsInBlock(NSString *_Nullable reason, XCTExpectedFailureOptions *options,
                                                   XCT_NOESCAPE void (^block)(void));

NS_ASSUME_NONNULL_END

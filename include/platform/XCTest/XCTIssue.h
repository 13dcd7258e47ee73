// A failure, and where it happened.
#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTSourceCodeLocation : NSObject
- (instancetype)initWithFileURL:(NSURL *)fileURL lineNumber:(NSInteger)lineNumber;
- (instancetype)initWithFilePath:(NSString *)filePath lineNumber:(NSInteger)lineNumber;
@property(readonly) NSURL *fileURL;
@property(readonly) NSInteger lineNumber;
@end

@interface XCTSourceCodeFrame : NSObject
- (instancetype)initWithAddress:(uint64_t)address;
@property(readonly) uint64_t address;
@end

@interface XCTSourceCodeContext : NSObject
- (instancetype)initWithCallStack:(NSArray<XCTSourceCodeFrame *> *)callStack
                         location:(nullable XCTSourceCodeLocation *)location;
- (instancetype)initWithCallStackAddresses:(NSArray<NSNumber *> *)addresses
                                  location:(nullable XCTSourceCodeLocation *)location;
// This and -init record the caller's stack.
- (instancetype)initWithLocation:(nullable XCTSourceCodeLocation *)location;
@property(readonly, copy) NSArray<XCTSourceCodeFrame *> *callStack;
@property(readonly, nullable) XCTSourceCodeLocation *location;
@end

typedef NS_ENUM(NSInteger, XCTIssueType) {
    XCTIssueTypeAssertionFailure,
    XCTIssueTypeThrownError,
    XCTIssueTypeUncaughtException,
    XCTIssueTypePerformanceRegression,
    XCTIssueTypeSystem,
    XCTIssueTypeUnmatchedExpectedFailure,
};

@interface XCTIssue : NSObject <NSCopying, NSMutableCopying>
- (instancetype)initWithType:(XCTIssueType)type
          compactDescription:(NSString *)compactDescription
         detailedDescription:(nullable NSString *)detailedDescription
           sourceCodeContext:(XCTSourceCodeContext *)sourceCodeContext
             associatedError:(nullable NSError *)associatedError
                 attachments:(NSArray *)attachments;
- (instancetype)initWithType:(XCTIssueType)type compactDescription:(NSString *)compactDescription;
@property(readonly) XCTIssueType type;
@property(readonly, copy) NSString *compactDescription;
@property(readonly, copy, nullable) NSString *detailedDescription;
@property(readonly, strong) XCTSourceCodeContext *sourceCodeContext;
@property(readonly, strong, nullable) NSError *associatedError;
@property(readonly, copy) NSArray *attachments;
@end

@interface XCTMutableIssue : XCTIssue
@property(readwrite) XCTIssueType type;
@property(readwrite, copy) NSString *compactDescription;
@property(readwrite, copy, nullable) NSString *detailedDescription;
@property(readwrite, strong) XCTSourceCodeContext *sourceCodeContext;
@property(readwrite, strong, nullable) NSError *associatedError;
@property(readwrite, copy) NSArray *attachments;
@end

NS_ASSUME_NONNULL_END

#import "internal.h"
#import "place.h"

@implementation XCTSourceCodeLocation

- (instancetype)initWithFilePath:(NSString *)filePath lineNumber:(NSInteger)lineNumber {
    self = [super init];
    _hf_path = [filePath copy];
    _lineNumber = lineNumber;
    return self;
}

- (instancetype)initWithFileURL:(NSURL *)fileURL lineNumber:(NSInteger)lineNumber {
    return [self initWithFilePath:fileURL.path lineNumber:lineNumber];
}

- (NSURL *)fileURL {
    return [NSURL fileURLWithPath:_hf_path.length ? _hf_path : @"<unknown>"];
}

@end

@implementation XCTSourceCodeFrame

- (instancetype)initWithAddress:(uint64_t)address {
    self = [super init];
    _address = address;
    return self;
}

@end

@implementation XCTSourceCodeContext

- (instancetype)initWithCallStack:(NSArray<XCTSourceCodeFrame *> *)callStack
                         location:(XCTSourceCodeLocation *)location {
    self = [super init];
    _callStack = [callStack copy];
    _location = location;
    return self;
}

- (instancetype)initWithCallStackAddresses:(NSArray<NSNumber *> *)addresses location:(XCTSourceCodeLocation *)location {
    NSMutableArray *frames = [NSMutableArray array];
    // Base gives values that hold pointers, where Apple's Foundation gives numbers.
    for (NSValue *address in addresses) {
        BOOL isNumber = [address isKindOfClass:[NSNumber class]];
        uint64_t value = isNumber ? ((NSNumber *)address).unsignedLongLongValue : (uintptr_t)address.pointerValue;
        [frames addObject:[[XCTSourceCodeFrame alloc] initWithAddress:value]];
    }
    return [self initWithCallStack:frames location:location];
}

- (instancetype)initWithLocation:(XCTSourceCodeLocation *)location {
    return [self initWithCallStackAddresses:[NSThread callStackReturnAddresses] location:location];
}

- (instancetype)init {
    return [self initWithLocation:nil];
}

@end

// XCTMutableIssue only makes these setters public.
@interface XCTIssue ()
@property(readwrite) XCTIssueType type;
@property(readwrite, copy) NSString *compactDescription;
@property(readwrite, copy) NSString *detailedDescription;
@property(readwrite, strong) XCTSourceCodeContext *sourceCodeContext;
@property(readwrite, strong) NSError *associatedError;
@property(readwrite, copy) NSArray *attachments;
@end

@implementation XCTIssue

- (instancetype)initWithType:(XCTIssueType)type
          compactDescription:(NSString *)compactDescription
         detailedDescription:(NSString *)detailedDescription
           sourceCodeContext:(XCTSourceCodeContext *)sourceCodeContext
             associatedError:(NSError *)associatedError
                 attachments:(NSArray *)attachments {
    self = [super init];
    _type = type;
    _compactDescription = [compactDescription copy];
    _detailedDescription = [detailedDescription copy];
    _sourceCodeContext = sourceCodeContext;
    _associatedError = associatedError;
    _attachments = [attachments copy];
    return self;
}

- (instancetype)initWithType:(XCTIssueType)type compactDescription:(NSString *)compactDescription {
    return [self initWithType:type
           compactDescription:compactDescription
          detailedDescription:nil
            sourceCodeContext:[XCTSourceCodeContext new]
              associatedError:nil
                  attachments:@[]];
}

+ (XCTIssue *)hf_issueWithType:(XCTIssueType)type
                   description:(NSString *)description
                          file:(NSString *)file
                          line:(NSUInteger)line {
    XCTSourceCodeLocation *location = nil;
    if (file.length) location = [[XCTSourceCodeLocation alloc] initWithFilePath:file lineNumber:(NSInteger)line];
    return [[XCTIssue alloc] initWithType:type
                       compactDescription:description
                      detailedDescription:nil
                        sourceCodeContext:[[XCTSourceCodeContext alloc] initWithLocation:location]
                          associatedError:nil
                              attachments:@[]];
}

+ (XCTIssue *)hf_issueWithDescription:(NSString *)description
                                 file:(NSString *)file
                                 line:(NSUInteger)line
                             expected:(BOOL)expected {
    XCTIssueType type = expected ? XCTIssueTypeAssertionFailure : XCTIssueTypeUncaughtException;
    return [self hf_issueWithType:type description:description file:file line:line];
}

+ (XCTIssue *)hf_issueWithException:(id)exception {
    NSString *description = @"failed: caught an exception that is not an Objective-C object";
    NSArray *addresses = hf_stack_of_throw(exception);
    if ([exception isKindOfClass:[NSException class]]) {
        description =
            [NSString stringWithFormat:@"failed: caught \"%@\", \"%@\"", [exception name], [exception reason]];
    } else if (exception) {
        description = [NSString stringWithFormat:@"failed: caught <%@> \"%@\"", [exception class], exception];
    }
    XCTSourceCodeContext *context = [[XCTSourceCodeContext alloc] initWithCallStackAddresses:addresses location:nil];
    return [[XCTIssue alloc] initWithType:XCTIssueTypeUncaughtException
                       compactDescription:description
                      detailedDescription:nil
                        sourceCodeContext:context
                          associatedError:nil
                              attachments:@[]];
}

- (BOOL)hf_isAssertion {
    return _type != XCTIssueTypeUncaughtException && _type != XCTIssueTypeThrownError;
}

- (id)hf_copyAs:(Class)kind {
    return [[kind alloc] initWithType:_type
                   compactDescription:_compactDescription
                  detailedDescription:_detailedDescription
                    sourceCodeContext:_sourceCodeContext
                      associatedError:_associatedError
                          attachments:_attachments];
}

- (id)copyWithZone:(NSZone *)zone {
    return [self hf_copyAs:[XCTIssue class]];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return [self hf_copyAs:[XCTMutableIssue class]];
}

- (NSString *)description {
    return _compactDescription;
}

@end

@implementation XCTMutableIssue
@dynamic type, compactDescription, detailedDescription, sourceCodeContext, associatedError, attachments;
@end

#import "internal.h"

@implementation XCTExpectedFailureOptions

- (instancetype)init {
    self = [super init];
    _issueMatcher = ^BOOL(XCTIssue *issue) {
        return YES;
    };
    _enabled = YES;
    _strict = YES;
    return self;
}

+ (XCTExpectedFailureOptions *)nonStrictOptions {
    XCTExpectedFailureOptions *options = [self new];
    options.strict = NO;
    return options;
}

- (id)copyWithZone:(NSZone *)zone {
    XCTExpectedFailureOptions *copy = [[self class] new];
    copy.issueMatcher = self.issueMatcher;
    copy.enabled = self.enabled;
    copy.strict = self.strict;
    return copy;
}

@end

@interface XCTExpectedFailure ()
@property(readwrite, copy) NSString *failureReason;
@property(readwrite) XCTIssue *issue;
@end

@implementation XCTExpectedFailure
@end

// One call of XCTExpectFailure or its relatives.
@interface HFFailureScope : NSObject
@property(copy) NSString *reason;
@property(copy) XCTExpectedFailureOptions *options;
@property NSThread *thread;           // set if only this thread's issues match
@property XCTIssue *issueIfUnmatched; // nil if the scope is not strict, or has been matched
@end

@implementation HFFailureScope
@end

@interface HFExpectedFailures ()
// The innermost is last. It is replaced at each change, so that matchers run under no lock.
@property(copy) NSArray<HFFailureScope *> *scopes;
@end

@implementation HFExpectedFailures

- (void)open:(HFFailureScope *)scope {
    @synchronized(self) {
        self.scopes = [self.scopes ?: @[] arrayByAddingObject:scope];
    }
}

- (void)close:(HFFailureScope *)scope {
    @synchronized(self) {
        NSMutableArray *rest = [self.scopes mutableCopy];
        [rest removeObjectIdenticalTo:scope];
        self.scopes = rest;
    }
}

- (XCTExpectedFailure *)match:(XCTIssue *)issue {
    for (HFFailureScope *scope in self.scopes.reverseObjectEnumerator) {
        if (scope.thread && scope.thread != NSThread.currentThread) continue;
        if (!scope.options.enabled || !scope.options.issueMatcher(issue)) continue;
        scope.issueIfUnmatched = nil;
        XCTExpectedFailure *expected = [XCTExpectedFailure new];
        expected.failureReason = scope.reason;
        expected.issue = issue;
        return expected;
    }
    return nil;
}

- (NSArray<XCTIssue *> *)finish {
    NSArray<HFFailureScope *> *scopes = self.scopes;
    self.scopes = nil;
    NSMutableArray *issues = [NSMutableArray array];
    for (HFFailureScope *scope in scopes)
        if (scope.issueIfUnmatched) [issues addObject:scope.issueIfUnmatched];
    return issues;
}

@end

static HFExpectedFailures *current_failures(void) {
    XCTestRun *run = _XCTCurrentTestCase().testRun;
    if (![run isKindOfClass:[XCTestCaseRun class]])
        hf_api_violation(@"XCTExpectFailure was called while no test was running.");
    return ((XCTestCaseRun *)run).hf_expectedFailures;
}

static HFFailureScope *new_scope(NSString *reason, XCTExpectedFailureOptions *options) {
    HFFailureScope *scope = [HFFailureScope new];
    scope.reason = reason;
    scope.options = options;
    if (options.enabled && options.strict) {
        NSString *description = [NSString stringWithFormat:@"Expected failure '%@' but none recorded", reason ?: @""];
        scope.issueIfUnmatched = [[XCTIssue alloc] initWithType:XCTIssueTypeUnmatchedExpectedFailure
                                             compactDescription:description];
    }
    return scope;
}

void XCTExpectFailureWithOptions(NSString *reason, XCTExpectedFailureOptions *options) {
    [current_failures() open:new_scope(reason, options)];
}

void XCTExpectFailure(NSString *reason) { XCTExpectFailureWithOptions(reason, [XCTExpectedFailureOptions new]); }

void XCTExpectFailureWithOptionsInBlock(NSString *reason, XCTExpectedFailureOptions *options,
                                        XCT_NOESCAPE void (^block)(void)) {
    HFExpectedFailures *failures = current_failures();
    XCTestCase *test = _XCTCurrentTestCase();
    HFFailureScope *scope = new_scope(reason, options);
    // What the test's own thread expects also covers the work that it hands to others.
    if (!NSThread.isMainThread) scope.thread = NSThread.currentThread;
    [failures open:scope];
    @try {
        block();
    } @catch (_XCTestCaseInterruptionException *interruption) {
        @throw;
    } @catch (NSException *exception) {
        [test recordIssue:[XCTIssue hf_issueWithException:exception]];
    } @finally {
        [failures close:scope];
    }
    if (scope.issueIfUnmatched) [test recordIssue:scope.issueIfUnmatched];
}

void XCTExpectFailureInBlock(NSString *reason, XCT_NOESCAPE void (^block)(void)) {
    XCTExpectFailureWithOptionsInBlock(reason, [XCTExpectedFailureOptions new], block);
}

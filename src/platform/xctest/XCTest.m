// The abstract test, and the helpers that all its subclasses use.
#import "internal.h"

#include <time.h>

NSString *const XCTestErrorDomain = @"com.apple.XCTestErrorDomain";

NSTimeInterval hf_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void hf_api_violation(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSString *reason = [[NSString alloc] initWithFormat:format arguments:arguments];
    va_end(arguments);
    [NSException raise:NSInternalInconsistencyException format:@"API violation - %@", reason];
    abort();
}

void hf_catch_issue(XCT_NOESCAPE void (^block)(void), XCT_NOESCAPE void (^record)(XCTIssue *issue)) {
    XCTIssue *issue = nil;
    @try {
        block();
    } @catch (_XCTestCaseInterruptionException *interruption) {
        return;
    } @catch (id exception) {
        issue = [XCTIssue hf_issueWithException:exception];
    } @catch (...) {
        issue = [XCTIssue hf_issueWithException:nil];
    } @
    try {
        if (issue) record(issue);
    } @catch (_XCTestCaseInterruptionException *interruption) {
        return; // The block has ended already.
    }
}

@implementation _XCTestCaseInterruptionException
@end

@implementation XCTest

- (NSUInteger)testCaseCount {
    return 0;
}

- (NSString *)name {
    return NSStringFromClass([self class]);
}

- (Class)testRunClass {
    return [XCTestRun class];
}

- (void)runTest {
    XCTestRun *run = [self.testRunClass testRunWithTest:self];
    self.testRun = run;
    [self performTest:run];
}

- (void)performTest:(XCTestRun *)run {
    hf_api_violation(@"%@ is a subclass of XCTest that does not override -performTest:.", [self class]);
}

- (void)setUpWithCompletionHandler:(void (^)(NSError *))completion {
    completion(nil);
}

- (BOOL)setUpWithError:(NSError **)error {
    return YES;
}

- (void)setUp {
}

- (void)tearDown {
}

- (BOOL)tearDownWithError:(NSError **)error {
    return YES;
}

- (void)tearDownWithCompletionHandler:(void (^)(NSError *))completion {
    completion(nil);
}

@end

// The main function of a test executable.
#import "channel.h"
#import "internal.h"
#import "place.h"
#import "worker.h"

// Reports for an executable that was started by itself, as under a debugger.
@interface HFConsoleObserver : NSObject <XCTestObservation>
@end

@implementation HFConsoleObserver

- (void)print:(XCTIssue *)issue from:(XCTest *)test {
    HfPlace place = hf_place_of(issue.sourceCodeContext, test);
    printf("%s:%ld: error: %s : %s\n", place.file, place.line, test.name.UTF8String,
           issue.compactDescription.UTF8String);
    fflush(stdout);
}

- (void)testCase:(XCTestCase *)testCase didRecordIssue:(XCTIssue *)issue {
    [self print:issue from:testCase];
}

- (void)testSuite:(XCTestSuite *)testSuite didRecordIssue:(XCTIssue *)issue {
    [self print:issue from:testSuite];
}

@end

// A bundle names a class whose instance is made before any test, usually to add observers.
static void make_principal_object(void) {
    static id principal;
    NSString *name = [NSBundle.mainBundle objectForInfoDictionaryKey:@"NSPrincipalClass"];
    if (name && !principal) principal = [NSClassFromString(name) new];
}

static XCTestRun *run_bundle(XCTestSuite *suite) {
    XCTestSuite *all = [XCTestSuite testSuiteWithName:@"All tests"];
    [all addTest:suite];
    hf_notify(@selector(testBundleWillStart:), ^(id<HFTestObservation> observer) {
        [observer testBundleWillStart:NSBundle.mainBundle];
    });
    [all runTest];
    hf_notify(@selector(testBundleDidFinish:), ^(id<HFTestObservation> observer) {
        [observer testBundleDidFinish:NSBundle.mainBundle];
    });
    return all.testRun;
}

static NSString *bundle_name(void) {
    return [NSProcessInfo.processInfo.processName stringByAppendingString:@".xctest"];
}

static int run_as_worker(BOOL releasesTests) {
    hf_channel_open();
    HFWorkerSuite *suite = [HFWorkerSuite testSuiteWithName:bundle_name()];
    suite.releasesTests = releasesTests;
    [XCTestObservationCenter.sharedTestObservationCenter addTestObserver:suite];
    make_principal_object();
    [suite findTests];
    run_bundle(suite);
    return EXIT_SUCCESS;
}

// Each argument is Class or Class/method. With none, every test runs.
static int run_alone(char **names) {
    enum { NO_TESTS = 2 };
    [XCTestObservationCenter.sharedTestObservationCenter addTestObserver:[HFConsoleObserver new]];
    make_principal_object();
    XCTestSuite *suite = [XCTestSuite testSuiteWithName:bundle_name()];
    if (!*names)
        for (XCTest *each in XCTestSuite.defaultTestSuite.tests)
            if (each.testCaseCount) [suite addTest:each];
    for (; *names; names++) [suite addTest:[XCTestSuite testSuiteForTestCaseWithName:@(*names)]];
    XCTestRun *run = run_bundle(suite);
    unsigned long tests = run.executionCount, failures = run.totalFailureCount;
    printf("Executed %lu test%s, with %lu failure%s\n", tests, tests == 1 ? "" : "s", failures,
           failures == 1 ? "" : "s");
    if (failures) return EXIT_FAILURE;
    return run.testCaseCount ? EXIT_SUCCESS : NO_TESTS;
}

int main(int argc, char **argv) {
    hf_watch_throws();
    @autoreleasepool {
        const char *worker = getenv(WORKER_VARIABLE);
        return worker ? run_as_worker(strcmp(worker, WORKER_LEAKS) == 0) : run_alone(argv + 1);
    }
}

// `holdfast test` links with --wrap=main, so that this runs even if the sources have an application's main among them.
int __wrap_main(int argc, char **argv) __attribute__((alias("main")));

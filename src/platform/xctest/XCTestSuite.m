// Suites, and the search for the classes that have tests.
#import "internal.h"

#import <objc/runtime.h>

// Only the thread that runs the tests writes this. The suite is alive while it runs.
static __unsafe_unretained XCTestSuite *volatile currentSuite;

XCTestSuite *hf_current_suite(void) { return currentSuite; }

// Sends no message, since that would initialise every class of the process.
static BOOL is_test_class(Class candidate) {
    Class base = [XCTestCase class];
    for (Class each = class_getSuperclass(candidate); each; each = class_getSuperclass(each))
        if (each == base) return YES;
    return NO;
}

static int compare_classes(const void *left, const void *right) {
    return strcmp(class_getName(*(const Class *)left), class_getName(*(const Class *)right));
}

@implementation XCTestCase (Discovery)

+ (NSArray<Class> *)allSubclasses {
    unsigned count = 0, kept = 0;
    __unsafe_unretained Class *classes = objc_copyClassList(&count);
    for (unsigned i = 0; i < count; i++)
        if (is_test_class(classes[i])) classes[kept++] = classes[i];
    qsort((void *)classes, kept, sizeof *classes, compare_classes);
    NSArray *result = [NSArray arrayWithObjects:classes count:kept];
    free((void *)classes);
    return result;
}

@end

// The suite of one class, which calls the class's +setUp and +tearDown.
@interface XCTestCaseSuite : XCTestSuite
@property Class testCaseClass;
@end

@implementation XCTestCaseSuite

- (void)setUp {
    [_testCaseClass setUp];
}

- (void)tearDown {
    [_testCaseClass tearDown];
}

@end

@implementation XCTestSuite {
    NSString *_suiteName;
    NSMutableArray<XCTest *> *_members;
}

+ (XCTestSuite *)defaultTestSuite {
    XCTestSuite *all = [XCTestSuite testSuiteWithName:@"All tests"];
    for (Class each in [XCTestCase allSubclasses]) {
        XCTestSuite *suite = [each defaultTestSuite];
        if (suite) [all addTest:suite];
    }
    return all;
}

+ (instancetype)testSuiteWithName:(NSString *)name {
    return [[self alloc] initWithName:name];
}

+ (instancetype)testSuiteForTestCaseClass:(Class)testCaseClass {
    XCTestCaseSuite *suite = [XCTestCaseSuite testSuiteWithName:NSStringFromClass(testCaseClass)];
    suite.testCaseClass = testCaseClass;
    for (NSInvocation *invocation in [testCaseClass testInvocations])
        [suite addTest:[testCaseClass testCaseWithInvocation:invocation]];
    return suite;
}

+ (instancetype)testSuiteForTestCaseWithName:(NSString *)name {
    NSArray<NSString *> *parts = [name componentsSeparatedByString:@"/"];
    Class testCaseClass = NSClassFromString(parts.firstObject);
    if (!is_test_class(testCaseClass)) return [self testSuiteWithName:name];
    XCTestSuite *suite = [self testSuiteForTestCaseClass:testCaseClass];
    if (parts.count == 1) return suite;
    [suite hf_removeTestsWhere:^BOOL(XCTest *test) {
        return ![NSStringFromSelector(((XCTestCase *)test).invocation.selector) isEqual:parts.lastObject];
    }];
    return suite;
}

- (instancetype)initWithName:(NSString *)name {
    self = [super init];
    _suiteName = [name copy];
    _members = [NSMutableArray array];
    return self;
}

- (instancetype)init {
    return [self initWithName:NSStringFromClass([self class])];
}

- (NSString *)name {
    return _suiteName;
}

- (void)addTest:(XCTest *)test {
    if (!test) hf_api_violation(@"nil was added to the suite '%@'.", self.name);
    [_members addObject:test];
}

- (NSArray<XCTest *> *)tests {
    return [_members copy];
}

- (void)hf_removeTestsWhere:(XCT_NOESCAPE BOOL (^)(XCTest *))isUnwanted {
    NSMutableArray *kept = [NSMutableArray array];
    for (XCTest *test in _members)
        if (!isUnwanted(test)) [kept addObject:test];
    _members = kept;
}

- (NSUInteger)testCaseCount {
    NSUInteger sum = 0;
    for (XCTest *test in self.tests) sum += test.testCaseCount;
    return sum;
}

- (Class)testRunClass {
    return [XCTestSuiteRun class];
}

- (void)hf_performTests:(XCTestSuiteRun *)run {
    for (XCTest *test in self.tests) {
        @autoreleasepool {
            [test runTest];
            if (test.testRun) [run addTestRun:test.testRun];
        }
    }
}

- (void)performTest:(XCTestRun *)run {
    void (^record)(XCTIssue *) = ^(XCTIssue *issue) {
        [run recordIssue:issue];
    };
    XCTestSuite *outer = currentSuite;
    currentSuite = self;
    self.testRun = run;
    [run start];
    hf_catch_issue(
        ^{
            [self setUp];
        },
        record);
    // Tests that were not set up would only fail in confusing ways.
    if (!run.hasBeenSkipped && run.unexpectedExceptionCount == 0)
        hf_catch_issue(
            ^{
                [self hf_performTests:(XCTestSuiteRun *)run];
            },
            record);
    hf_catch_issue(
        ^{
            [self tearDown];
        },
        record);
    [run stop];
    currentSuite = outer;
}

@end

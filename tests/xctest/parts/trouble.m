// Tests that end their process, leak, or use dead objects, among tests that only look as if they did.
// test: flags --gnustep
#import <XCTest/XCTest.h>

#include <signal.h>
#include <unistd.h>

@interface Ends : XCTestCase
@end

@implementation Ends

- (void)test1Crash {
    printf("last words");
    fflush(stdout);
    raise(SIGSEGV); // fails: Test crashed with signal SIGSEGV
}

- (void)test2Exit {
    exit(0); // fails: Test exited with status 0
}

- (void)test3Hang {
    self.executionTimeAllowance = 0.05;
    pause(); // fails: exceeded the time limit of 0.05 seconds
}

- (void)test4Text {
    printf("\x01\xFF]]>\n");
    NSString *text = [NSString stringWithFormat:@"<&\"é%C%C\n%@", 0x1B, 0xFFFF,
                                                [@"" stringByPaddingToLength:9000 withString:@"x" startingAtIndex:0]];
    XCTFail(@"%@", text); // fails: <&"é
}

- (void)test5Passes {
}

@end

@interface EndsInSetUp : XCTestCase
@end

@implementation EndsInSetUp

+ (void)setUp {
    abort();
}

- (void)testNeverRuns {
}

@end

@interface BreaksOff : XCTestCase
@end

@implementation BreaksOff

- (void)performTest:(XCTestRun *)run {
    [super performTest:run];
    if (self.invocation.selector == @selector(testFirst)) [NSException raise:@"Broken" format:@"between tests"];
}

- (void)testFirst {
}

- (void)testSecond {
}

@end

@interface Node : NSObject
@property id next;
@property(copy) void (^action)(void);
@property NSInvocation *invocation;
@end

@implementation Node
@end

@interface Recorder : NSProxy
@property NSMutableArray<NSInvocation *> *messages;
@end

@implementation Recorder

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [Node instanceMethodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation retainArguments];
    [self.messages addObject:invocation];
}

@end

@interface Relay : NSProxy
@property id target;
@end

@implementation Relay
@end

@interface Leaks : XCTestCase
@property Node *fixture;
@end

@implementation Leaks

- (void)setUp {
    self.fixture = [Node new];
}

- (void)testBlock {
    Node *node = [Node new];
    id owner = node;
    node.action = ^{ // fails: Retain cycle: Node._action -> block -> Node
        (void)owner;
    };
}

- (void)testLostDictionaryIsNoCycle {
    XCTAssert(CFDictionaryCreateMutable(NULL, 0, &kCFTypeDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks));
}

- (void)testBrokenInTearDown {
    Node *node = self.fixture;
    node.next = node;
    [self addTeardownBlock:^{
        node.next = nil;
    }];
}

- (void)testException {
    Node *node = [Node new];
    XCTAssertThrows([node valueForKey:@"missing"]);
}

- (void)testFixture {
    self.fixture.next = [NSMutableArray arrayWithObject:self.fixture]; // fails: Node._next -> NSMutableArray -> Node
}

- (void)testMock {
    Recorder *mock = [Recorder alloc];
    mock.messages = [NSMutableArray array];
    self.fixture.next = mock;
    [self.fixture.next setNext:self.fixture];
}

- (void)testMockThatHoldsCycle {
    Recorder *mock = [Recorder alloc];
    mock.messages = [NSMutableArray array];
    Node *node = [Node new];
    node.next = @[ node, mock ]; // fails: Node._next -> NSArray -> Node
    [(Node *)mock setNext:node];
}

- (void)testObserverThatIsStillRegistered {
    Node *node = [Node new];
    node.next = [NSNotificationCenter.defaultCenter addObserverForName:@"never"
                                                                object:nil
                                                                 queue:nil
                                                            usingBlock:^(NSNotification *notification) {
                                                                (void)node;
                                                            }];
}

- (void)testProxyThatIsNoMock {
    Relay *relay = [Relay alloc];
    relay.target = self.fixture; // fails: Node._next -> Relay._target -> Node
    self.fixture.next = relay;
    id delegate = self;
    self.fixture.action = ^{
        (void)delegate;
    };
}

- (void)testSelfAsDelegate {
    self.fixture.next = self;
}

- (void)testSingleton {
    static Node *shared;
    shared = [Node new];
    shared.next = shared;
}

- (void)testUnretainedTargetOfLostObject {
    Node *node = [Node new];
    node.invocation =
        [NSInvocation invocationWithMethodSignature:[node methodSignatureForSelector:@selector(setNext:)]];
    node.invocation.target = node;
    [node.invocation setArgument:&node atIndex:2];
    (void)(__bridge_retained void *)node;
}

- (void)testWait {
    [self keyValueObservingExpectationForObject:self.fixture
                                        keyPath:@"next"
                                        handler:^BOOL(id object, NSDictionary *change) {
                                            return self.fixture == object;
                                        }];
    self.fixture.next = @1;
    [self waitForExpectationsWithTimeout:30 handler:nil];
}

@end

@interface EndsInLibrary : XCTestCase
@end

@implementation EndsInLibrary

- (void)testUncaught {
    [NSThread detachNewThreadSelector:@selector(valueForKey:) toTarget:[NSObject new] withObject:@"missing"];
    [NSThread sleepForTimeInterval:30];
}

@end

@interface Dangles : XCTestCase
@end

@implementation Dangles

- (void)testDeadObject {
    __unsafe_unretained Node *dangling;
    @autoreleasepool {
        Node *node = [Node new];
        dangling = node;
    }
    [dangling setNext:nil]; // fails: -[Node setNext:] was sent to a dead object
}

- (void)testPasses {
}

@end

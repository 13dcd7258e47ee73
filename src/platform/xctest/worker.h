// The suite of a process that `holdfast test` has started. It runs what the command asks for, and reports back.
#import <XCTest/XCTest.h>

@interface HFWorkerSuite : XCTestSuite <XCTestObservation>
// Whether to let go of each class's test cases once they have run.
@property BOOL releasesTests;
// Adds the default suite of every test class.
- (void)findTests;
@end

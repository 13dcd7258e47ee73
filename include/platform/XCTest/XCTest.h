// Unit tests, with the interface that Apple documents. `holdfast test` builds and runs them.
#import <XCTest/XCAbstractTest.h>
#import <XCTest/XCTContext.h>
#import <XCTest/XCTExpectedFailure.h>
#import <XCTest/XCTIssue.h>
#import <XCTest/XCTMetric.h>
#import <XCTest/XCTWaiter.h>
#import <XCTest/XCTestAssertions.h>
#import <XCTest/XCTestCase.h>
#import <XCTest/XCTestExpectation.h>
#import <XCTest/XCTestObservation.h>
#import <XCTest/XCTestRun.h>
#import <XCTest/XCTestSuite.h>

// On a Mac, XCTest imports AppKit, and so tests use geometry and layers without importing them.
#import <QuartzCore/QuartzCore.h>

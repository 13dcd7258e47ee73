// Each assertion evaluates its expressions once, and may end with a format string and its arguments. It reports to the
// test that is running, so it also works in functions and on other threads.
#import <XCTest/XCTestAssertionsImpl.h>

#define XCTFail(...) _XCTPrimitiveFail(nil, __VA_ARGS__)

#define XCTAssert(expression, ...) _XCTPrimitiveAssertTrue(nil, (expression), @ #expression, __VA_ARGS__)
#define XCTAssertTrue(expression, ...) _XCTPrimitiveAssertTrue(nil, (expression), @ #expression, __VA_ARGS__)
#define XCTAssertFalse(expression, ...) _XCTPrimitiveAssertFalse(nil, (expression), @ #expression, __VA_ARGS__)
#define XCTAssertNil(expression, ...) _XCTPrimitiveAssertNil(nil, (expression), @ #expression, __VA_ARGS__)
#define XCTAssertNotNil(expression, ...) _XCTPrimitiveAssertNotNil(nil, (expression), @ #expression, __VA_ARGS__)

// Objects, by -isEqual: and by address.
#define XCTAssertEqualObjects(left, right, ...)                                                                        \
    _XCTPrimitiveAssertEqualObjects(nil, (left), @ #left, (right), @ #right, __VA_ARGS__)
#define XCTAssertNotEqualObjects(left, right, ...)                                                                     \
    _XCTPrimitiveAssertNotEqualObjects(nil, (left), @ #left, (right), @ #right, __VA_ARGS__)
#define XCTAssertIdentical(left, right, ...)                                                                           \
    _XCTPrimitiveAssertIdentical(nil, (left), @ #left, (right), @ #right, __VA_ARGS__)
#define XCTAssertNotIdentical(left, right, ...)                                                                        \
    _XCTPrimitiveAssertNotIdentical(nil, (left), @ #left, (right), @ #right, __VA_ARGS__)

// Scalars.
#define XCTAssertEqual(left, right, ...) _XCTPrimitiveAssertEqual(nil, (left), @ #left, (right), @ #right, __VA_ARGS__)
#define XCTAssertNotEqual(left, right, ...)                                                                            \
    _XCTPrimitiveAssertNotEqual(nil, (left), @ #left, (right), @ #right, __VA_ARGS__)
#define XCTAssertGreaterThan(left, right, ...)                                                                         \
    _XCTPrimitiveAssertGreaterThan(nil, (left), @ #left, (right), @ #right, __VA_ARGS__)
#define XCTAssertGreaterThanOrEqual(left, right, ...)                                                                  \
    _XCTPrimitiveAssertGreaterThanOrEqual(nil, (left), @ #left, (right), @ #right, __VA_ARGS__)
#define XCTAssertLessThan(left, right, ...)                                                                            \
    _XCTPrimitiveAssertLessThan(nil, (left), @ #left, (right), @ #right, __VA_ARGS__)
#define XCTAssertLessThanOrEqual(left, right, ...)                                                                     \
    _XCTPrimitiveAssertLessThanOrEqual(nil, (left), @ #left, (right), @ #right, __VA_ARGS__)
#define XCTAssertEqualWithAccuracy(left, right, accuracy, ...)                                                         \
    _XCTPrimitiveAssertEqualWithAccuracy(nil, (left), @ #left, (right), @ #right, (accuracy), @ #accuracy, __VA_ARGS__)
#define XCTAssertNotEqualWithAccuracy(left, right, accuracy, ...)                                                      \
    _XCTPrimitiveAssertNotEqualWithAccuracy(nil, (left), @ #left, (right), @ #right, (accuracy), @ #accuracy,          \
                                            __VA_ARGS__)

// Exceptions.
#define XCTAssertThrows(expression, ...) _XCTPrimitiveAssertThrows(nil, (expression), @ #expression, __VA_ARGS__)
#define XCTAssertThrowsSpecific(expression, exception_class, ...)                                                      \
    _XCTPrimitiveAssertThrowsSpecific(nil, (expression), @ #expression, exception_class, __VA_ARGS__)
#define XCTAssertThrowsSpecificNamed(expression, exception_class, exception_name, ...)                                 \
    _XCTPrimitiveAssertThrowsSpecificNamed(nil, (expression), @ #expression, exception_class, exception_name,          \
                                           __VA_ARGS__)
#define XCTAssertNoThrow(expression, ...) _XCTPrimitiveAssertNoThrow(nil, (expression), @ #expression, __VA_ARGS__)
#define XCTAssertNoThrowSpecific(expression, exception_class, ...)                                                     \
    _XCTPrimitiveAssertNoThrowSpecific(nil, (expression), @ #expression, exception_class, __VA_ARGS__)
#define XCTAssertNoThrowSpecificNamed(expression, exception_class, exception_name, ...)                                \
    _XCTPrimitiveAssertNoThrowSpecificNamed(nil, (expression), @ #expression, exception_class, exception_name,         \
                                            __VA_ARGS__)

// These end the test, which then counts as skipped.
#define XCTSkip(...) _XCTSkip(__FILE__, __LINE__, nil, _XCTMessage(__VA_ARGS__))
#define XCTSkipIf(expression, ...) _XCTSkipWhen((expression), @"(" #expression ") is true", __VA_ARGS__)
#define XCTSkipUnless(expression, ...) _XCTSkipWhen(!(expression), @"(" #expression ") is false", __VA_ARGS__)

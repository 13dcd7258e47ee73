// What the assertions expand to. Libraries build their own assertions on the _XCTPrimitive macros, _XCTRegisterFailure
// and _XCTFailureHandler, so those take the arguments that they take in Xcode. A `test` of nil means the current one.
#import <XCTest/XCTestDefines.h>

#pragma clang system_header

NS_ASSUME_NONNULL_BEGIN

@class XCTestCase;

// Thrown to end a test early, so code that catches exceptions around an assertion should pass it on.
@interface _XCTestCaseInterruptionException : NSException
@end

XCT_EXPORT XCTestCase *_Nullable _XCTCurrentTestCase(void);

XCT_EXPORT void _XCTFailureHandler(XCTestCase *_Nullable test, BOOL expected, const char *filePath,
                                   NSUInteger lineNumber, NSString *condition, NSString *_Nullable format, ...)
    __attribute__((format(__NSString__, 6, 7)));
XCT_EXPORT void _XCTPreformattedFailureHandler(XCTestCase *_Nullable test, BOOL expected, NSString *filePath,
                                               NSUInteger lineNumber, NSString *condition, NSString *message);
XCT_EXPORT void _XCTSkip(const char *filePath, NSUInteger lineNumber, NSString *_Nullable condition, NSString *message);

XCT_EXPORT NSString *_XCTFormat(NSString *format, ...) __attribute__((format(__NSString__, 1, 2)));
// Describes a value of any scalar type, given its encoding.
XCT_EXPORT NSString *_XCTDescribeScalar(const void *value, const char *type);

// Stands for what `@catch (...)` caught, which is not an object.
XCT_EXPORT id _XCTForeignException(void);
// Returns what was caught, unless it is an interruption, which is thrown again.
XCT_EXPORT id _XCTCaught(id _Nullable exception);
// Says what was thrown, or that nothing was.
XCT_EXPORT NSString *_XCTDescribeThrown(id _Nullable exception);
// Whether something was thrown that has the class and the name. Either may be nil, for any.
XCT_EXPORT BOOL _XCTExceptionMatches(id _Nullable exception, Class _Nullable kind, NSString *_Nullable name);

NS_ASSUME_NONNULL_END

#define _XCTMessage(...) _XCTFormat(@"" __VA_ARGS__)
#define _XCTDescribe(variable) _XCTDescribeScalar((const void *)&variable, @encode(__typeof__(variable)))

#define _XCTRegisterFailure(test, condition, ...)                                                                      \
    _XCTFailureHandler(test, YES, __FILE__, __LINE__, condition, @"%@", _XCTMessage(__VA_ARGS__))

#define _XCTSkipWhen(expression, text, ...)                                                                            \
    ({                                                                                                                 \
        if (expression) _XCTSkip(__FILE__, __LINE__, text, _XCTMessage(__VA_ARGS__));                                  \
    })

// Runs the statements, and leaves what they throw in _xct_thrown.
#define _XCTCatch(...)                                                                                                 \
    id _xct_thrown = nil;                                                                                              \
    @try {                                                                                                             \
        __VA_ARGS__;                                                                                                   \
    } @catch (id _xct_exception) {                                                                                     \
        _xct_thrown = _XCTCaught(_xct_exception);                                                                      \
    } @catch (...) {                                                                                                   \
        _xct_thrown = _XCTForeignException();                                                                          \
    }

// The shape of every assertion about values. `evaluate` declares the variables that `holds` and `detail` use. The
// failure is recorded outside the @try, since recording may throw.
#define _XCTCheck(test, claim, evaluate, holds, detail, ...)                                                           \
    ({                                                                                                                 \
        NSString *_xct_detail = nil;                                                                                   \
        _XCTCatch(evaluate; if (!(holds)) _xct_detail = detail);                                                       \
        if (_xct_thrown) _xct_detail = _XCTDescribeThrown(_xct_thrown);                                                \
        if (_xct_detail)                                                                                               \
            _XCTFailureHandler(test, !_xct_thrown, __FILE__, __LINE__,                                                 \
                               _XCTFormat(@"(%@) failed%@", claim, _xct_detail), @"%@", _XCTMessage(__VA_ARGS__));     \
    })

#define _XCTPrimitiveFail(test, ...) _XCTRegisterFailure(test, @"failed", __VA_ARGS__)

#define _XCTPrimitiveAssertTrue(test, expression, text, ...)                                                           \
    _XCTCheck(test, _XCTFormat(@"(%@) is true", text), BOOL _xct_value = !!(expression), _xct_value, @"", __VA_ARGS__)
#define _XCTPrimitiveAssertFalse(test, expression, text, ...)                                                          \
    _XCTCheck(test, _XCTFormat(@"(%@) is false", text), BOOL _xct_value = !!(expression), !_xct_value, @"", __VA_ARGS__)
#define _XCTPrimitiveAssertNil(test, expression, text, ...)                                                            \
    _XCTCheck(test, _XCTFormat(@"(%@) == nil", text), id _xct_value = (expression), _xct_value == nil,                 \
              _XCTFormat(@": \"%@\"", _xct_value), __VA_ARGS__)
#define _XCTPrimitiveAssertNotNil(test, expression, text, ...)                                                         \
    _XCTCheck(test, _XCTFormat(@"(%@) != nil", text), id _xct_value = (expression), _xct_value != nil, @"", __VA_ARGS__)

#define _XCTCompareObjects(test, left, leftText, right, rightText, holds, relation, opposite, ...)                     \
    _XCTCheck(test, _XCTFormat(@"(%@) " relation " (%@)", leftText, rightText), id _xct_left = (left);                 \
              id _xct_right = (right), holds,                                                                          \
              _XCTFormat(@": (\"%@\") is " opposite " (\"%@\")", _xct_left, _xct_right), __VA_ARGS__)
#define _XCTObjectsAreEqual (_xct_left == _xct_right || [_xct_left isEqual:_xct_right])

#define _XCTPrimitiveAssertEqualObjects(test, left, leftText, right, rightText, ...)                                   \
    _XCTCompareObjects(test, left, leftText, right, rightText, _XCTObjectsAreEqual, "equal to", "not equal to",        \
                       __VA_ARGS__)
#define _XCTPrimitiveAssertNotEqualObjects(test, left, leftText, right, rightText, ...)                                \
    _XCTCompareObjects(test, left, leftText, right, rightText, !_XCTObjectsAreEqual, "not equal to", "equal to",       \
                       __VA_ARGS__)
#define _XCTPrimitiveAssertIdentical(test, left, leftText, right, rightText, ...)                                      \
    _XCTCompareObjects(test, left, leftText, right, rightText, _xct_left == _xct_right, "identical to",                \
                       "not identical to", __VA_ARGS__)
#define _XCTPrimitiveAssertNotIdentical(test, left, leftText, right, rightText, ...)                                   \
    _XCTCompareObjects(test, left, leftText, right, rightText, _xct_left != _xct_right, "not identical to",            \
                       "identical to", __VA_ARGS__)

#define _XCTDeclare(variable, expression) __typeof__(expression) variable = (expression)

#define _XCTCompare(test, left, leftText, right, rightText, comparison, relation, opposite, ...)                       \
    _XCTCheck(test, _XCTFormat(@"(%@) " relation " (%@)", leftText, rightText), _XCTDeclare(_xct_left, left);          \
              _XCTDeclare(_xct_right, right), _xct_left comparison _xct_right,                                         \
              _XCTFormat(@": (\"%@\") is " opposite " (\"%@\")", _XCTDescribe(_xct_left), _XCTDescribe(_xct_right)),   \
              __VA_ARGS__)

#define _XCTPrimitiveAssertEqual(test, left, leftText, right, rightText, ...)                                          \
    _XCTCompare(test, left, leftText, right, rightText, ==, "equal to", "not equal to", __VA_ARGS__)
#define _XCTPrimitiveAssertNotEqual(test, left, leftText, right, rightText, ...)                                       \
    _XCTCompare(test, left, leftText, right, rightText, !=, "not equal to", "equal to", __VA_ARGS__)
#define _XCTPrimitiveAssertGreaterThan(test, left, leftText, right, rightText, ...)                                    \
    _XCTCompare(test, left, leftText, right, rightText, >, "greater than", "not greater than", __VA_ARGS__)
#define _XCTPrimitiveAssertGreaterThanOrEqual(test, left, leftText, right, rightText, ...)                             \
    _XCTCompare(test, left, leftText, right, rightText, >=, "greater than or equal to", "less than", __VA_ARGS__)
#define _XCTPrimitiveAssertLessThan(test, left, leftText, right, rightText, ...)                                       \
    _XCTCompare(test, left, leftText, right, rightText, <, "less than", "not less than", __VA_ARGS__)
#define _XCTPrimitiveAssertLessThanOrEqual(test, left, leftText, right, rightText, ...)                                \
    _XCTCompare(test, left, leftText, right, rightText, <=, "less than or equal to", "greater than", __VA_ARGS__)

// The smaller is taken from the larger, so unsigned values work. Equal infinities are close, and a NaN is close to
// nothing.
#define _XCTAreClose                                                                                                   \
    (_xct_left == _xct_right ||                                                                                        \
     (_xct_left > _xct_right ? _xct_left - _xct_right : _xct_right - _xct_left) <= _xct_accuracy)
#define _XCTCompareWithAccuracy(test, left, leftText, right, rightText, accuracy, accuracyText, holds, relation,       \
                                opposite, ...)                                                                         \
    _XCTCheck(test, _XCTFormat(@"(%@) " relation " (%@) +/- (%@)", leftText, rightText, accuracyText),                 \
              _XCTDeclare(_xct_left, left);                                                                            \
              _XCTDeclare(_xct_right, right);                                                                          \
              _XCTDeclare(_xct_accuracy, accuracy), holds,                                                             \
              _XCTFormat(@": (\"%@\") is " opposite " (\"%@\") +/- (\"%@\")", _XCTDescribe(_xct_left),                 \
                         _XCTDescribe(_xct_right), _XCTDescribe(_xct_accuracy)),                                       \
              __VA_ARGS__)

#define _XCTPrimitiveAssertEqualWithAccuracy(test, left, leftText, right, rightText, accuracy, accuracyText, ...)      \
    _XCTCompareWithAccuracy(test, left, leftText, right, rightText, accuracy, accuracyText, _XCTAreClose, "equal to",  \
                            "not equal to", __VA_ARGS__)
#define _XCTPrimitiveAssertNotEqualWithAccuracy(test, left, leftText, right, rightText, accuracy, accuracyText, ...)   \
    _XCTCompareWithAccuracy(test, left, leftText, right, rightText, accuracy, accuracyText, !_XCTAreClose,             \
                            "not equal to", "equal to", __VA_ARGS__)

// The shape of every assertion about exceptions.
#define _XCTCheckThrow(test, expression, shouldThrow, kind, name, claim, ...)                                          \
    ({                                                                                                                 \
        _XCTCatch((void)(expression));                                                                                 \
        if (_XCTExceptionMatches(_xct_thrown, kind, name) != shouldThrow)                                              \
            _XCTRegisterFailure(test, _XCTFormat(@"(%@) failed%@", claim, _XCTDescribeThrown(_xct_thrown)),            \
                                __VA_ARGS__);                                                                          \
    })

#define _XCTPrimitiveAssertThrows(test, expression, text, ...)                                                         \
    _XCTCheckThrow(test, expression, YES, Nil, nil, _XCTFormat(@"(%@) throws", text), __VA_ARGS__)
#define _XCTPrimitiveAssertThrowsSpecific(test, expression, text, kind, ...)                                           \
    _XCTCheckThrow(test, expression, YES, [kind class], nil, _XCTFormat(@"(%@) throws <%s>", text, #kind), __VA_ARGS__)
#define _XCTPrimitiveAssertThrowsSpecificNamed(test, expression, text, kind, name, ...)                                \
    _XCTCheckThrow(test, expression, YES, [kind class], name,                                                          \
                   _XCTFormat(@"(%@) throws <%s, \"%@\">", text, #kind, name), __VA_ARGS__)
#define _XCTPrimitiveAssertNoThrow(test, expression, text, ...)                                                        \
    _XCTCheckThrow(test, expression, NO, Nil, nil, _XCTFormat(@"(%@) does not throw", text), __VA_ARGS__)
#define _XCTPrimitiveAssertNoThrowSpecific(test, expression, text, kind, ...)                                          \
    _XCTCheckThrow(test, expression, NO, [kind class], nil, _XCTFormat(@"(%@) does not throw <%s>", text, #kind),      \
                   __VA_ARGS__)
#define _XCTPrimitiveAssertNoThrowSpecificNamed(test, expression, text, kind, name, ...)                               \
    _XCTCheckThrow(test, expression, NO, [kind class], name,                                                           \
                   _XCTFormat(@"(%@) does not throw <%s, \"%@\">", text, #kind, name), __VA_ARGS__)

// The functions that the assertion macros call.
#import "internal.h"

#include <float.h>
#import <objc/runtime.h>

static NSString *path_from(const char *file) { return file ? [NSString stringWithUTF8String:file] : nil; }

static NSString *joined(NSString *condition, NSString *message) {
    if (!condition.length || !message.length) return condition.length ? condition : message;
    return [NSString stringWithFormat:@"%@ - %@", condition, message];
}

NSString *_XCTFormat(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSString *text = [[NSString alloc] initWithFormat:format arguments:arguments];
    va_end(arguments);
    return text;
}

void _XCTPreformattedFailureHandler(XCTestCase *test, BOOL expected, NSString *filePath, NSUInteger lineNumber,
                                    NSString *condition, NSString *message) {
    XCTIssue *issue = [XCTIssue hf_issueWithDescription:joined(condition, message)
                                                   file:filePath
                                                   line:lineNumber
                                               expected:expected];
    // A library's macro may pass a `self` that is no test.
    XCTestCase *target = [test respondsToSelector:@selector(recordIssue:)] ? test : _XCTCurrentTestCase();
    XCTestRun *suiteRun = hf_current_suite().testRun;
    if (target)
        [target recordIssue:issue];
    else if (suiteRun)
        [suiteRun recordIssue:issue];
    else
        hf_api_violation(@"an assertion failed while no test was running: %@:%lu: %@", filePath,
                         (unsigned long)lineNumber, issue);
}

void _XCTFailureHandler(XCTestCase *test, BOOL expected, const char *filePath, NSUInteger lineNumber,
                        NSString *condition, NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSString *message = format ? [[NSString alloc] initWithFormat:format arguments:arguments] : nil;
    va_end(arguments);
    _XCTPreformattedFailureHandler(test, expected, path_from(filePath), lineNumber, condition, message);
}

void _XCTSkip(const char *filePath, NSUInteger lineNumber, NSString *condition, NSString *message) {
    NSString *heading = condition ? [@"Test skipped: " stringByAppendingString:condition] : @"Test skipped";
    XCTIssue *skip = [XCTIssue hf_issueWithDescription:joined(heading, message)
                                                  file:path_from(filePath)
                                                  line:lineNumber
                                              expected:YES];
    XCTestCase *test = _XCTCurrentTestCase();
    if (test) {
        [test.testRun hf_recordSkip:skip];
        [test hf_interrupt];
        return;
    }
    // In a class's +setUp, this skips all its tests.
    [hf_current_suite().testRun hf_recordSkip:skip];
    @throw [[_XCTestCaseInterruptionException alloc] initWithName:@"_XCTSkipFailureException"
                                                           reason:skip.compactDescription
                                                         userInfo:nil];
}

// The fewest digits that read back as the same value, so that two different values never look equal.
static NSString *describe_real(long double value, char type) {
    char text[64];
    for (int digits = 1; digits <= LDBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*Lg", digits, value);
        long double parsed = type == _C_FLT   ? strtof(text, NULL)
                             : type == _C_DBL ? strtod(text, NULL)
                                              : strtold(text, NULL);
        // 100 reads better than 1e+02.
        BOOL isNeedlessExponent = strstr(text, "e+") && digits < DBL_DIG;
        if (parsed == value && !isNeedlessExponent) break;
    }
    return [NSString stringWithUTF8String:text];
}

NSString *_XCTDescribeScalar(const void *value, const char *type) {
    enum { LONG_DOUBLE = 'D' };
    type += strspn(type, "rA"); // const and _Atomic
    switch (*type) {
    case _C_BOOL: return *(const bool *)value ? @"YES" : @"NO";
    case _C_CHR: return _XCTFormat(@"%d", *(const signed char *)value);
    case _C_UCHR: return _XCTFormat(@"%u", *(const unsigned char *)value);
    case _C_SHT: return _XCTFormat(@"%d", *(const short *)value);
    case _C_USHT: return _XCTFormat(@"%u", *(const unsigned short *)value);
    case _C_INT: return _XCTFormat(@"%d", *(const int *)value);
    case _C_UINT: return _XCTFormat(@"%u", *(const unsigned *)value);
    case _C_LNG:
    case _C_LNG_LNG: return _XCTFormat(@"%lld", *(const long long *)value);
    case _C_ULNG:
    case _C_ULNG_LNG: return _XCTFormat(@"%llu", *(const unsigned long long *)value);
    case _C_FLT: return describe_real(*(const float *)value, *type);
    case _C_DBL: return describe_real(*(const double *)value, *type);
    case LONG_DOUBLE: return describe_real(*(const long double *)value, *type);
    case _C_SEL: return _XCTFormat(@"%s", *(const SEL *)value ? sel_getName(*(const SEL *)value) : "(null)");
    case _C_CLASS: return _XCTFormat(@"%s", class_getName(*(__unsafe_unretained const Class *)value));
    // Addresses are what was compared. The variable may be weak, so its object is not looked at.
    case _C_ID:
    case _C_CHARPTR:
    case _C_PTR: return _XCTFormat(@"%p", *(void *const *)value);
    default: return _XCTFormat(@"a value of type %s", type);
    }
}

id _XCTForeignException(void) { return [NSNull null]; }

id _XCTCaught(id exception) {
    if ([exception isKindOfClass:[_XCTestCaseInterruptionException class]]) @throw exception;
    return exception ?: _XCTForeignException();
}

NSString *_XCTDescribeThrown(id exception) {
    if (!exception) return @"";
    if (exception == _XCTForeignException()) return @": throwing an unknown exception";
    if (![exception isKindOfClass:[NSException class]])
        return _XCTFormat(@": throwing <%@> \"%@\"", [exception class], exception);
    return _XCTFormat(@": throwing <%@, \"%@\"> \"%@\"", [exception class], [exception name], [exception reason]);
}

BOOL _XCTExceptionMatches(id exception, Class kind, NSString *name) {
    if (!exception) return NO;
    if (kind && (exception == _XCTForeignException() || ![exception isKindOfClass:kind])) return NO;
    return !name || [name isEqual:[exception name]];
}

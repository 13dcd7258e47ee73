// Logging, conversions between names and runtime objects, and the customary annotations.
#pragma once
#import <objc/NSObjCRuntime.h>

#define FOUNDATION_EXTERN OBJC_EXTERN
#define FOUNDATION_EXPORT OBJC_EXPORT

#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_CONSUMED __attribute__((ns_consumed))
#define NS_FORMAT_FUNCTION(text, arguments) __attribute__((format(__NSString__, text, arguments)))
#define NS_INLINE static inline __attribute__((unused))
#define NS_NOESCAPE OBJC_NOESCAPE
#define NS_REQUIRES_NIL_TERMINATION __attribute__((sentinel(0, 1)))
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define NS_RETURNS_RETAINED OBJC_RETURNS_RETAINED
#define NS_ROOT_CLASS OBJC_ROOT_CLASS
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))

#define NS_ENUM OBJC_ENUM
#define NS_OPTIONS OBJC_OPTIONS

// clang-format off
// Each evaluates its arguments once.
#define NS_CHOOSE_(a, comparison, b, id) NS_CHOOSE_WITH_(a, comparison, b, id)
#define NS_CHOOSE_WITH_(a, comparison, b, id) __extension__({                                                          \
        __typeof__(a) ns_a##id = (a);                                                                                  \
        __typeof__(b) ns_b##id = (b);                                                                                  \
        ns_a##id comparison ns_b##id ? ns_a##id : ns_b##id;                                                            \
    })
#ifndef MIN
#define MIN(a, b) NS_CHOOSE_(a, <, b, __COUNTER__)
#endif
#ifndef MAX
#define MAX(a, b) NS_CHOOSE_(a, >, b, __COUNTER__)
#endif
#ifndef ABS
#define ABS(a) __extension__({ __typeof__(a) ns_value = (a); ns_value < 0 ? -ns_value : ns_value; })
#endif
// clang-format on

typedef NS_ENUM(NSInteger, NSComparisonResult) { NSOrderedAscending = -1, NSOrderedSame, NSOrderedDescending };

enum : NSInteger { NSNotFound = NSIntegerMax };

@class NSString, Protocol;

NS_ASSUME_NONNULL_BEGIN

/// Writes one line to standard error, after the time, the program's name, and the process and thread numbers.
/// The format is that of +[NSString stringWithFormat:].
FOUNDATION_EXPORT void NSLog(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2);
FOUNDATION_EXPORT void NSLogv(NSString *format, va_list arguments) NS_FORMAT_FUNCTION(1, 0);

/// Each of these gives nil for nil.
FOUNDATION_EXPORT NSString *_Null_unspecified NSStringFromClass(Class _Nullable cls);
FOUNDATION_EXPORT NSString *_Null_unspecified NSStringFromProtocol(Protocol *_Nullable protocol);
FOUNDATION_EXPORT NSString *_Null_unspecified NSStringFromSelector(SEL _Nullable selector);
FOUNDATION_EXPORT Class _Nullable NSClassFromString(NSString *_Nullable name);
FOUNDATION_EXPORT Protocol *_Nullable NSProtocolFromString(NSString *_Nullable name);
FOUNDATION_EXPORT SEL _Null_unspecified NSSelectorFromString(NSString *_Nullable name);

NS_ASSUME_NONNULL_END

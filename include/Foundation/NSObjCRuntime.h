// Logging, conversions between names and runtime objects, and the customary annotations.
#pragma once
#import <objc/NSObjCRuntime.h>
#include <stdarg.h>

#ifdef __cplusplus
#define FOUNDATION_EXTERN extern "C"
#else
#define FOUNDATION_EXTERN extern
#endif
#define FOUNDATION_EXPORT FOUNDATION_EXTERN __attribute__((visibility("default")))

#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_CONSUMED __attribute__((ns_consumed))
#define NS_FORMAT_FUNCTION(text, arguments) __attribute__((format(__NSString__, text, arguments)))
#define NS_INLINE static inline __attribute__((unused))
#define NS_NOESCAPE __attribute__((noescape))
#define NS_REQUIRES_NIL_TERMINATION __attribute__((sentinel(0, 1)))
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define NS_ROOT_CLASS __attribute__((objc_root_class))
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))

// Both follow `typedef`. In C++ an enumeration cannot hold a combination of options, so the name is the integer's.
// clang-format off
#ifdef __cplusplus
#define NS_ENUM(Integer, Name) Integer Name##_Integer; enum Name : Integer
#define NS_OPTIONS(Integer, Name) Integer Name; enum : Integer
#else
#define NS_ENUM(Integer, Name) enum Name : Integer Name; enum Name : Integer
#define NS_OPTIONS(Integer, Name) NS_ENUM(Integer, Name)
#endif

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

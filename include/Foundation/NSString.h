// Strings of Unicode text. Lengths, indexes and comparisons are in UTF-16 code units, without normalisation.
// An index or range past the end raises NSRangeException, and a nil argument NSInvalidArgumentException.
#pragma once
#import <Foundation/NSObject.h>
#import <Foundation/NSRange.h>

NS_ASSUME_NONNULL_BEGIN

typedef unsigned short unichar;

__attribute__((visibility("default")))
@interface NSString : NSObject<NSCopying, NSMutableCopying>
+ (instancetype)string;
+ (instancetype)stringWithString:(NSString *)string;
- (instancetype)initWithString:(NSString *)string;
+ (instancetype)stringWithCharacters:(const unichar *)characters length:(NSUInteger)length;
- (instancetype)initWithCharacters:(const unichar *)characters length:(NSUInteger)length;
/// Both give nil for bytes that are not UTF-8.
+ (nullable instancetype)stringWithUTF8String:(const char *)bytes;
- (nullable instancetype)initWithUTF8String:(const char *)bytes;

/// The format is printf's, with %@ for an object's -description, %C for a unichar and %S for a null-terminated array
/// of them. %s takes UTF-8. %n is allowed only in a literal.
+ (instancetype)stringWithFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
- (instancetype)initWithFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
- (instancetype)initWithFormat:(NSString *)format arguments:(va_list)arguments NS_FORMAT_FUNCTION(1, 0);

/// A subclass with storage of its own overrides these two.
@property(readonly) NSUInteger length;
- (unichar)characterAtIndex:(NSUInteger)index;

- (void)getCharacters:(unichar *)buffer range:(NSRange)range;
/// The bytes last as long as the string does; those of a mutable string, until the current pool ends.
/// Half of a surrogate pair becomes U+FFFD.
@property(readonly) const char *UTF8String NS_RETURNS_INNER_POINTER;

- (BOOL)isEqualToString:(nullable NSString *)string;
- (NSComparisonResult)compare:(NSString *)string;
/// An empty string is never found, as a prefix or suffix either.
- (NSRange)rangeOfString:(NSString *)string;
- (BOOL)containsString:(NSString *)string;
- (BOOL)hasPrefix:(NSString *)string;
- (BOOL)hasSuffix:(NSString *)string;

- (NSString *)substringWithRange:(NSRange)range;
- (NSString *)substringFromIndex:(NSUInteger)index;
- (NSString *)substringToIndex:(NSUInteger)index;
- (NSString *)stringByAppendingString:(NSString *)string;
- (NSString *)stringByAppendingFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
@end

__attribute__((visibility("default")))
@interface NSMutableString : NSString
/// The capacity is only a hint.
+ (instancetype)stringWithCapacity:(NSUInteger)capacity;
- (instancetype)initWithCapacity:(NSUInteger)capacity;

/// Every other change goes through this one.
- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string;
- (void)appendString:(NSString *)string;
- (void)appendFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
- (void)insertString:(NSString *)string atIndex:(NSUInteger)index;
- (void)deleteCharactersInRange:(NSRange)range;
- (void)setString:(NSString *)string;
@end

/// The class of literals, which are never counted and never die.
__attribute__((visibility("default")))
@interface NSConstantString : NSString
@end

NS_ASSUME_NONNULL_END

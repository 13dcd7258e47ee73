// The methods of Apple's Foundation for files and URLs that GNUstep Base lacks.
#pragma once

/// These are hints, and data is always read into memory.
typedef NS_OPTIONS(NSUInteger, NSDataReadingOptions) {
    NSDataReadingMappedIfSafe = 1UL << 0,
    NSDataReadingUncached = 1UL << 1,
    NSDataReadingMappedAlways = 1UL << 3,
    NSDataReadingMapped = NSDataReadingMappedIfSafe,
};

typedef NSUInteger NSDataWritingOptions;
enum { NSDataWritingWithoutOverwriting = 1UL << 1 };

@interface NSData (HoldfastFiles)
+ (instancetype)dataWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error;
+ (instancetype)dataWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error;
- (instancetype)initWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error;
- (instancetype)initWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error;
@end

@interface NSArray <ObjectType>(HoldfastFiles)
+ (NSArray<ObjectType> *)arrayWithContentsOfURL:(NSURL *)url error:(NSError **)error;
- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error;
@end

@interface NSDictionary <KeyType, ObjectType>(HoldfastFiles)
+ (NSDictionary<NSString *, ObjectType> *)dictionaryWithContentsOfURL:(NSURL *)url error:(NSError **)error;
- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error;
@end

@interface NSURL (HoldfastFiles)
+ (NSURL *)fileURLWithFileSystemRepresentation:(const char *)path
                                   isDirectory:(BOOL)isDirectory
                                 relativeToURL:(NSURL *)base;
@property(readonly) const char *fileSystemRepresentation NS_RETURNS_INNER_POINTER;
- (BOOL)getFileSystemRepresentation:(char *)buffer maxLength:(NSUInteger)room;
@property(readonly) BOOL hasDirectoryPath;
/// Knows a file's name, path, kind, size, dates and access. Other keys have no value.
- (NSDictionary<NSURLResourceKey, id> *)resourceValuesForKeys:(NSArray<NSURLResourceKey> *)keys error:(NSError **)error;
@end

@interface NSFileManager (HoldfastFiles)
@property(readonly, copy) NSURL *temporaryDirectory;
@property(readonly, copy) NSURL *homeDirectoryForCurrentUser;
- (NSArray<NSString *> *)subpathsOfDirectoryAtPath:(NSString *)path error:(NSError **)error;
- (BOOL)createSymbolicLinkAtURL:(NSURL *)url withDestinationURL:(NSURL *)destination error:(NSError **)error;
- (NSString *)destinationOfSymbolicLinkAtPath:(NSString *)path error:(NSError **)error;
@end

@interface NSFileHandle (HoldfastFiles)
- (NSData *)readDataToEndOfFileAndReturnError:(NSError **)error;
- (NSData *)readDataUpToLength:(NSUInteger)length error:(NSError **)error;
- (BOOL)writeData:(NSData *)data error:(NSError **)error;
- (BOOL)synchronizeAndReturnError:(NSError **)error;
- (BOOL)closeAndReturnError:(NSError **)error;
@end

@interface NSOutputStream (HoldfastFiles)
+ (instancetype)outputStreamWithURL:(NSURL *)url append:(BOOL)append;
- (instancetype)initWithURL:(NSURL *)url append:(BOOL)append;
@end

@interface NSHTTPURLResponse (HoldfastFiles)
- (NSString *)valueForHTTPHeaderField:(NSString *)field;
@end

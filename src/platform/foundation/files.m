#import "file_errors.h"

#include <limits.h>

static void report(NSError **error, NSInteger code, NSString *description) {
    if (!error) return;
    *error = [NSError errorWithDomain:NSCocoaErrorDomain code:code userInfo:@{NSLocalizedDescriptionKey : description}];
}

@implementation NSData (HoldfastFiles)

+ (instancetype)dataWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error {
    return [[[self alloc] initWithContentsOfFile:path options:options error:error] autorelease];
}

+ (instancetype)dataWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error {
    return [[[self alloc] initWithContentsOfURL:url options:options error:error] autorelease];
}

- (instancetype)initWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error {
    self = [self initWithContentsOfFile:path];
    if (!self) [NSError _report:error unreadablePath:path];
    return self;
}

- (instancetype)initWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error {
    if (url.isFileURL) return [self initWithContentsOfFile:url.path options:options error:error];
    self = [self initWithContentsOfURL:url];
    if (!self) report(error, NSFileReadUnknownError, [NSString stringWithFormat:@"%@ could not be read.", url]);
    return self;
}

@end

static id read_property_list(NSURL *url, Class expected, NSError **error) {
    NSData *data = [NSData dataWithContentsOfURL:url options:0 error:error];
    if (!data) return nil;
    id list = [NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL];
    if ([list isKindOfClass:expected]) return list;
    report(error, NSFileReadCorruptFileError, [NSString stringWithFormat:@"%@ holds no %@.", url, expected]);
    return nil;
}

static BOOL write_property_list(id list, NSURL *url, NSError **error) {
    NSPropertyListFormat format = NSPropertyListXMLFormat_v1_0;
    NSData *data = [NSPropertyListSerialization dataWithPropertyList:list format:format options:0 error:error];
    return [data writeToURL:url options:NSDataWritingAtomic error:error];
}

@implementation NSArray (HoldfastFiles)

+ (NSArray *)arrayWithContentsOfURL:(NSURL *)url error:(NSError **)error {
    NSArray *array = read_property_list(url, NSArray.class, error);
    return array ? [self arrayWithArray:array] : nil;
}

- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error {
    return write_property_list(self, url, error);
}

@end

@implementation NSDictionary (HoldfastFiles)

+ (NSDictionary *)dictionaryWithContentsOfURL:(NSURL *)url error:(NSError **)error {
    NSDictionary *dictionary = read_property_list(url, NSDictionary.class, error);
    return dictionary ? [self dictionaryWithDictionary:dictionary] : nil;
}

- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error {
    return write_property_list(self, url, error);
}

@end

@implementation NSURL (HoldfastFiles)

+ (NSURL *)fileURLWithFileSystemRepresentation:(const char *)path
                                   isDirectory:(BOOL)isDirectory
                                 relativeToURL:(NSURL *)base {
    NSString *text = [NSFileManager.defaultManager stringWithFileSystemRepresentation:path length:strlen(path)];
    return [self fileURLWithPath:text isDirectory:isDirectory relativeToURL:base];
}

- (const char *)fileSystemRepresentation {
    return self.path.fileSystemRepresentation;
}

- (BOOL)getFileSystemRepresentation:(char *)buffer maxLength:(NSUInteger)room {
    return [self.path getFileSystemRepresentation:buffer maxLength:room];
}

- (BOOL)hasDirectoryPath {
    // -path drops the final slash.
    NSCharacterSet *ends = [NSCharacterSet characterSetWithCharactersInString:@"?#"];
    return [[self.absoluteString componentsSeparatedByCharactersInSet:ends].firstObject hasSuffix:@"/"];
}

- (NSDictionary *)resourceValuesForKeys:(NSArray *)keys error:(NSError **)error {
    NSMutableDictionary *values = [NSMutableDictionary dictionary];
    for (NSString *key in keys) {
        id value;
        if (![self getResourceValue:&value forKey:key error:error]) return nil;
        if (value) values[key] = value;
    }
    return values;
}

@end

@implementation NSFileManager (HoldfastFiles)

- (NSURL *)temporaryDirectory {
    return [NSURL fileURLWithPath:NSTemporaryDirectory() isDirectory:YES];
}

- (NSURL *)homeDirectoryForCurrentUser {
    return [NSURL fileURLWithPath:NSHomeDirectory() isDirectory:YES];
}

- (NSArray *)subpathsOfDirectoryAtPath:(NSString *)path error:(NSError **)error {
    return [self contentsOfDirectoryAtPath:path error:error] ? [self subpathsAtPath:path] : nil;
}

- (BOOL)createSymbolicLinkAtURL:(NSURL *)url withDestinationURL:(NSURL *)destination error:(NSError **)error {
    return [self createSymbolicLinkAtPath:url.path withDestinationPath:destination.path error:error];
}

- (NSString *)destinationOfSymbolicLinkAtPath:(NSString *)path error:(NSError **)error {
    char destination[PATH_MAX];
    ssize_t length = readlink(path.fileSystemRepresentation, destination, sizeof destination);
    if (length >= 0) return [self stringWithFileSystemRepresentation:destination length:(NSUInteger)length];
    [NSError _report:error code:errno path:path writing:NO];
    return nil;
}

@end

// The older methods of a file handle report failure with an exception.
static BOOL succeeds(NSError **error, NSInteger code, void(NS_NOESCAPE ^ work)(void)) {
    @try {
        work();
        return YES;
    } @catch (NSException *exception) {
        if (![exception.name isEqual:NSFileHandleOperationException]) @throw;
        report(error, code, exception.reason);
        return NO;
    }
}

@implementation NSFileHandle (HoldfastFiles)

- (NSData *)readDataToEndOfFileAndReturnError:(NSError **)error {
    __block NSData *data = nil;
    succeeds(error, NSFileReadUnknownError, ^{
        data = [self readDataToEndOfFile];
    });
    return data;
}

- (NSData *)readDataUpToLength:(NSUInteger)length error:(NSError **)error {
    __block NSData *data = nil;
    succeeds(error, NSFileReadUnknownError, ^{
        data = [self readDataOfLength:(unsigned)MIN(length, INT_MAX)];
    });
    return data;
}

- (BOOL)writeData:(NSData *)data error:(NSError **)error {
    return succeeds(error, NSFileWriteUnknownError, ^{
        [self writeData:data];
    });
}

- (BOOL)synchronizeAndReturnError:(NSError **)error {
    return succeeds(error, NSFileWriteUnknownError, ^{
        [self synchronizeFile];
    });
}

- (BOOL)closeAndReturnError:(NSError **)error {
    return succeeds(error, NSFileWriteUnknownError, ^{
        [self closeFile];
    });
}

@end

@implementation NSOutputStream (HoldfastFiles)

+ (instancetype)outputStreamWithURL:(NSURL *)url append:(BOOL)append {
    return url.isFileURL ? [self outputStreamToFileAtPath:url.path append:append] : nil;
}

- (instancetype)initWithURL:(NSURL *)url append:(BOOL)append {
    if (url.isFileURL) return [self initToFileAtPath:url.path append:append];
    [self release];
    return nil;
}

@end

@implementation NSHTTPURLResponse (HoldfastFiles)

- (NSString *)valueForHTTPHeaderField:(NSString *)field {
    NSDictionary *fields = self.allHeaderFields;
    for (NSString *name in fields)
        if ([name caseInsensitiveCompare:field] == NSOrderedSame) return fields[name];
    return nil;
}

@end

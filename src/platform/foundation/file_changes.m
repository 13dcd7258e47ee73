#import "file_errors.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>

static BOOL succeeded(int status, NSString *path, NSError **error) {
    if (status != 0) [NSError _report:error code:errno path:path writing:YES];
    return status == 0;
}

@implementation NSFileManager (HoldfastFileChanges)

- (BOOL)linkItemAtPath:(NSString *)path toPath:(NSString *)newPath error:(NSError **)error {
    NSDictionary *attributes = [self attributesOfItemAtPath:path error:error];
    if (!attributes) return NO;
    if (![attributes.fileType isEqual:NSFileTypeDirectory])
        return succeeded(link(path.fileSystemRepresentation, newPath.fileSystemRepresentation), newPath, error);
    if (!succeeded(mkdir(newPath.fileSystemRepresentation, (mode_t)attributes.filePosixPermissions), newPath, error))
        return NO;
    for (NSString *name in [self contentsOfDirectoryAtPath:path error:NULL]) {
        NSString *item = [path stringByAppendingPathComponent:name];
        if (![self linkItemAtPath:item toPath:[newPath stringByAppendingPathComponent:name] error:error]) return NO;
    }
    return YES;
}

- (BOOL)linkItemAtURL:(NSURL *)url toURL:(NSURL *)newURL error:(NSError **)error {
    return [self linkItemAtPath:url.path toPath:newURL.path error:error];
}

// The new item first comes beside the old, so that one atomic step can exchange them.
- (BOOL)replaceItemAtURL:(NSURL *)original
           withItemAtURL:(NSURL *)replacement
          backupItemName:(NSString *)backupName
                 options:(NSFileManagerItemReplacementOptions)options
        resultingItemURL:(NSURL **)result
                   error:(NSError **)error {
    NSString *path = original.path, *folder = path.stringByDeletingLastPathComponent;
    NSString *staged = [folder stringByAppendingPathComponent:NSUUID.UUID.UUIDString];
    if (result) *result = original;
    struct stat old;
    if (stat(path.fileSystemRepresentation, &old) != 0)
        return [self moveItemAtURL:replacement toURL:original error:error];
    if (![self moveItemAtPath:replacement.path toPath:staged error:error]) return NO;
    if (!(options & NSFileManagerItemReplacementUsingNewMetadataOnly))
        chmod(staged.fileSystemRepresentation, old.st_mode);
    bool keeps_old = backupName && (options & NSFileManagerItemReplacementWithoutDeletingBackupItem);
    // Not every file system can exchange, and a plain file needs only a rename.
    unsigned flags = keeps_old || S_ISDIR(old.st_mode) ? RENAME_EXCHANGE : 0;
    if (!succeeded(renameat2(AT_FDCWD, staged.fileSystemRepresentation, AT_FDCWD, path.fileSystemRepresentation, flags),
                   path, error)) {
        [self moveItemAtPath:staged toPath:replacement.path error:NULL];
        return NO;
    }
    if (!keeps_old) return !flags || [self removeItemAtPath:staged error:error];
    NSString *backup = [folder stringByAppendingPathComponent:backupName];
    return succeeded(rename(staged.fileSystemRepresentation, backup.fileSystemRepresentation), backup, error);
}

@end

@implementation NSURL (HoldfastFileChanges)

- (BOOL)setResourceValue:(id)value forKey:(NSURLResourceKey)key error:(NSError **)error {
    if (!self.isFileURL || !value) return YES;
    if ([key isEqual:NSURLContentModificationDateKey])
        return [NSFileManager.defaultManager setAttributes:@{NSFileModificationDate : value}
                                              ofItemAtPath:self.path
                                                     error:error];
    if (![key isEqual:NSURLIsExcludedFromBackupKey]) return YES;
    const char *backs_up = [value boolValue] ? "false" : "true";
    int status = setxattr(self.fileSystemRepresentation, "user.xdg.robots.backup", backs_up, strlen(backs_up), 0);
    return succeeded(status, self.path, error);
}

- (BOOL)setResourceValues:(NSDictionary *)values error:(NSError **)error {
    for (NSString *key in values)
        if (![self setResourceValue:values[key] forKey:key error:error]) return NO;
    return YES;
}

@end

@implementation NSBundle (HoldfastFileChanges)

- (NSArray *)URLsForResourcesWithExtension:(NSString *)extension subdirectory:(NSString *)folder {
    NSMutableArray *urls = [NSMutableArray array];
    for (NSString *path in [self pathsForResourcesOfType:extension inDirectory:folder])
        [urls addObject:[NSURL fileURLWithPath:path]];
    return urls;
}

@end

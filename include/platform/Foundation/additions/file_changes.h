// Linking, replacing and marking files, and finding them in bundles and directories.
#pragma once

typedef NS_OPTIONS(NSUInteger, NSFileManagerItemReplacementOptions) {
    NSFileManagerItemReplacementUsingNewMetadataOnly = 1UL << 0,
    NSFileManagerItemReplacementWithoutDeletingBackupItem = 1UL << 1,
};

@interface NSFileManager (HoldfastFileChanges)
- (BOOL)linkItemAtPath:(NSString *)path toPath:(NSString *)newPath error:(NSError **)error;
- (BOOL)linkItemAtURL:(NSURL *)url toURL:(NSURL *)newURL error:(NSError **)error;
- (BOOL)replaceItemAtURL:(NSURL *)original
           withItemAtURL:(NSURL *)replacement
          backupItemName:(NSString *)backupName
                 options:(NSFileManagerItemReplacementOptions)options
        resultingItemURL:(NSURL **)result
                   error:(NSError **)error;
@end

@interface NSURL (HoldfastFileChanges)
/// Sets the date of modification, or the exclusion from backups, which is the attribute user.xdg.robots.backup. Other
/// keys cannot be set, and are ignored.
- (BOOL)setResourceValue:(id)value forKey:(NSURLResourceKey)key error:(NSError **)error;
- (BOOL)setResourceValues:(NSDictionary<NSURLResourceKey, id> *)values error:(NSError **)error;
@end

@interface NSDirectoryEnumerator (HoldfastFileChanges)
/// 1 for the directory's own items.
@property(readonly) NSUInteger level;
- (void)skipDescendants;
@end

@interface NSBundle (HoldfastFileChanges)
- (NSArray<NSURL *> *)URLsForResourcesWithExtension:(NSString *)extension subdirectory:(NSString *)folder;
@end

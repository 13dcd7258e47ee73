// test: flags --gnustep
#import <Foundation/NSHFSFileTypes.h>
#import <Foundation/NSString.h>

// The caller is Objective-C, so this links only if the macro gives C linkage.
FOUNDATION_EXPORT NSString *string_from_objcxx();

NSString *string_from_objcxx() { return NSFileTypeForHFSTypeCode(NSHFSTypeCodeFromFileType(@"'TEXT'")); }

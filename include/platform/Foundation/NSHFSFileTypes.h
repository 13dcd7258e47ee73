// Four-character codes as strings in single quotes, such as 'TEXT'.
#ifndef HOLDFAST_NSHFSFILETYPES_H
#define HOLDFAST_NSHFSFILETYPES_H
#import <Foundation/NSObjCRuntime.h>

@class NSString;

FOUNDATION_EXPORT NSString *NSFileTypeForHFSTypeCode(OSType code);
/// Returns 0 if the string does not have that form.
FOUNDATION_EXPORT OSType NSHFSTypeCodeFromFileType(NSString *type);

#endif

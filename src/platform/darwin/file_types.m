#import <Foundation/Foundation.h>

enum { QUOTED_SIZE = sizeof(OSType) + 2 };

NSString *NSFileTypeForHFSTypeCode(OSType code) {
    char bytes[QUOTED_SIZE] = {[0] = '\'', [QUOTED_SIZE - 1] = '\''};
    OSWriteBigInt32(bytes, 1, code);
    return [[[NSString alloc] initWithBytes:bytes length:sizeof bytes encoding:NSMacOSRomanStringEncoding] autorelease];
}

OSType NSHFSTypeCodeFromFileType(NSString *type) {
    NSData *data = [type dataUsingEncoding:NSMacOSRomanStringEncoding];
    const char *bytes = data.bytes;
    if (data.length != QUOTED_SIZE || bytes[0] != '\'' || bytes[QUOTED_SIZE - 1] != '\'') return 0;
    return OSReadBigInt32(bytes, 1);
}

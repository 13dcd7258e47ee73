// What `@import CommonCrypto;` brings.
#import <Foundation/Foundation.h>

#include <CommonCrypto/CommonCrypto.h>

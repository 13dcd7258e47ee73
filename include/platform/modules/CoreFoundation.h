// What `@import CoreFoundation;` brings. Foundation includes all of it.
#import <Foundation/Foundation.h>

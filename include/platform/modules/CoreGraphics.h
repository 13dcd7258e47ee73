// What `@import CoreGraphics;` brings. Foundation includes all of it.
#import <Foundation/Foundation.h>

// What `@import Dispatch;` brings. Foundation includes all of it.
#import <Foundation/Foundation.h>

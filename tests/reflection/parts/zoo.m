// test: flags -O2 -fno-objc-arc
#import <Foundation/Foundation.h>

@interface Zebra : NSObject
@end
@implementation Zebra
@end

@interface Zebu : NSObject
@end
@implementation Zebu
@end

// A jump in place of this call would make the caller's image look like the one that asked.
void enumerate_zoo(void (^block)(Class, BOOL *)) { objc_enumerateClasses(NULL, NULL, nil, Nil, block); }

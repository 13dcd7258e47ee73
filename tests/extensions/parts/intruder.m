// A plug-in with the marks of GNUstep Base.
#import <Foundation/Foundation.h>
#import <objc/hooks.h>

static id no_proxy(id receiver, SEL selector) { return nil; }

@interface GSCInlineString : NSObject
@end
@implementation GSCInlineString
+ (void)load {
    objc_proxy_lookup = no_proxy;
}
@end

// test: flags --gnustep
#import "layers.h"

@implementation Upper {
    id _own;
}
- (NSString *)layers {
    _own = self.name;
    return [[super layers] stringByAppendingString:@" upper"];
}
+ (NSString *)layers {
    return [[super layers] stringByAppendingString:@" Upper"];
}
- (void)checkIvars {
    CHECK_IVARS(self, lower);
    CHECK_IVARS(self, middle);
    CHECK(_own == self.name);
}
@end

@implementation Middle (FromAbove)
- (NSString *)categoryLayers {
    return [super layers];
}
@end

id upper_catch(void (^block)(void)) {
    @try {
        block();
    } @catch (Middle *middle) {
        return middle;
    }
    return nil;
}

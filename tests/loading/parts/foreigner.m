#import "foreigner.h"

@interface Foreigner : NSObject <Visitor>
@end
@implementation Foreigner
@synthesize host;
+ (void)load {
    note("Foreigner%lu", @"tiny".length);
}
- (NSString *)greeting {
    return @"grüß dich";
}
- (Parcel)parcel {
    return (Parcel){{[4] = [self.host parcel].values[4] + 1}};
}
- (NSString *)askHost {
    return [self.host greeting];
}
- (id)run:(id (^)(id))block {
    return block(self);
}
- (void)complain {
    [NSException raise:@"Homesick" format:@"far away"];
}
- (void)dealloc {
    note("left");
}
@end

@implementation NSObject (Passport)
- (int)passport {
    return 42;
}
@end

Protocol *foreign_protocol(void) { return @protocol(Visitor); }
SEL foreign_selector(void) { return @selector(greeting); }

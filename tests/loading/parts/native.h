// A whole program that works with the objects of foreigner.m.
#import "foreigner.h"
#import "raises.h"

@interface Native : NSObject <Visitor>
@end
@implementation Native
@synthesize host;
- (NSString *)greeting {
    return @"hello";
}
- (Parcel)parcel {
    return (Parcel){{[4] = 1}};
}
@end

static void visit(Class foreigner) {
    __attribute__((objc_precise_lifetime)) Native *native = [Native new];
    id<Visitor> visitor = [foreigner new];
    visitor.host = native;
    native.host = visitor;
    CHECK([visitor.greeting isEqual:@"grüß dich"] && [visitor.askHost isEqual:@"hello"]);
    CHECK(visitor.parcel.values[4] == 2 && native.passport == 42);
    CHECK([visitor run:^(id<Visitor> guest) {
              return guest.host;
          }] == native);
    CHECK([visitor conformsToProtocol:@protocol(Visitor)] && [native conformsToProtocol:foreign_protocol()]);
    CHECK([[native performSelector:foreign_selector()] isEqual:@"hello"]);
    CHECK_RAISES(@"Homesick", "far away", [visitor complain]);
}

int main(void) {
    CHECK_NOTES("Foreigner4");
    CHECK(foreign_protocol() == @protocol(Visitor) && sel_isEqual(foreign_selector(), @selector(greeting)));
    Class descendant = objc_allocateClassPair(objc_getClass("Foreigner"), "Descendant", 0);
    objc_registerClassPair(descendant);
    @autoreleasepool {
        visit(objc_getClass("Foreigner"));
        visit(descendant);
    }
    CHECK_NOTES("left left");
}

// The five property kinds, and how the runtime describes them.
#import "cat.h"

@interface Owner : NSObject
@property(nonatomic, copy) NSString *nickName;
@property(atomic, copy) NSString *title;
@property(nonatomic, strong) NSString *name;
@property(atomic, strong) Cat *pet;
@property(nonatomic, weak) Cat *guest;
@property(nonatomic, unsafe_unretained) Cat *neighbour;
@property(nonatomic, assign) NSInteger age;
@end
@implementation Owner
@end

#define ATTRIBUTES(name) property_getAttributes(class_getProperty([Owner class], name))
#define TYPES(name) method_getTypeEncoding(class_getInstanceMethod([Owner class], @selector(name)))

int main(void) {
    @autoreleasepool {
        Owner *owner = [Owner new];
        NSMutableString *text = [NSMutableString stringWithFormat:@"%@ the %drd", @"Tom", 3];
        owner.nickName = owner.title = owner.name = text;
        [text appendString:@"!"];
        CHECK_TEXT(owner.nickName.UTF8String, "Tom the 3rd");
        CHECK_TEXT(owner.title.UTF8String, "Tom the 3rd");
        CHECK_TEXT(owner.name.UTF8String, "Tom the 3rd!");

        owner.guest = owner.neighbour = owner.pet = [Cat new];
        owner.pet = owner.pet;
        CHECK(deaths == 0);
        __weak Cat *cat = owner.pet;
        owner = nil;
        (void)cat;
    }
    CHECK(deaths == 1);

    CHECK_TEXT(ATTRIBUTES("nickName"), "T@\"NSString\",C,N,V_nickName");
    CHECK_TEXT(ATTRIBUTES("pet"), "T@\"Cat\",&,V_pet");
    CHECK_TEXT(ATTRIBUTES("guest"), "T@\"Cat\",W,N,V_guest");
    CHECK_TEXT(TYPES(age), "q16@0:8");
    CHECK_TEXT(TYPES(setAge:), "v24@0:8q16");
    CHECK(method_getNumberOfArguments(class_getInstanceMethod([Owner class], @selector(setName:))) == 3);
}

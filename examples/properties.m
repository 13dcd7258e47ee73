// A property's attribute says what its setter does with the value.
#import <Foundation/Foundation.h>

@interface Cat : NSObject
@end

@implementation Cat
- (void)dealloc {
    puts("the cat dies");
}
@end

@interface Household : NSObject
@property(strong) NSString *motto; // shares the object that it is given
@property(copy) NSString *address; // keeps a copy, which the caller cannot change
@property(strong) Cat *pet;        // keeps its value alive
@property(weak) Cat *visitor;      // does not, and becomes nil
@property(assign) NSInteger rooms; // a plain value
@end

@implementation Household
@end

int main(void) {
    @autoreleasepool {
        Household *home = [Household new];
        home.rooms = 3;

        NSMutableString *text = [NSMutableString stringWithFormat:@"%ld rooms", home.rooms];
        home.motto = text;
        home.address = text;
        [text appendString:@" and a garden"];
        printf("strong: %s\n", home.motto.UTF8String);
        printf("copy: %s\n", home.address.UTF8String);

        home.pet = [Cat new];
        home.visitor = home.pet;
        home.pet = nil;
        printf("weak: %s\n", home.visitor ? "still set" : "nil");
    }
}

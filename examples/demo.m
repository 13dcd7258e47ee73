// A tour of automatic reference counting: who keeps an object alive, and when it dies.
#import <Foundation/Foundation.h>

@interface Pet : NSObject
@property(readonly, copy) NSString *name;
@property(strong) Pet *companion; // keeps the companion alive
@property(weak) Pet *admirer;     // does not
@end

@implementation Pet
+ (instancetype)petNamed:(NSString *)name {
    Pet *pet = [self new];
    pet->_name = [name copy];
    printf("  %s is born\n", name.UTF8String);
    return pet;
}

- (void)dealloc {
    printf("  %s dies\n", _name.UTF8String);
}
@end

typedef void (^Introduction)(void);

static Introduction introduction_of(Pet *pet) {
    return ^{
        printf("  %s is admired by %s\n", pet.companion.name.UTF8String, pet.companion.admirer.name.UTF8String);
    };
}

int main(void) {
    Introduction introduce;
    __weak Pet *jerry;
    @autoreleasepool {
        puts("Tom holds Jerry strongly, and Jerry refers back weakly.");
        Pet *tom = [Pet petNamed:@"Tom"];
        tom.companion = [Pet petNamed:@"Jerry"];
        tom.companion.admirer = tom;
        jerry = tom.companion;

        puts("A block captures Tom, so he outlives his variable.");
        introduce = introduction_of(tom);
    }
    @autoreleasepool {
        introduce();
    }

    puts("Dropping the block releases Tom, who releases Jerry.");
    introduce = nil;
    printf("  the weak reference to Jerry is %s\n", jerry ? "still set" : "nil");
}

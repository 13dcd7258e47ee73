// __unsafe_unretained: a plain pointer. It holds no reference, and is left dangling when the object dies.
#import <Foundation/Foundation.h>

@interface Cat : NSObject
@end

@implementation Cat
- (void)dealloc {
    puts("the cat dies");
}
@end

int main(void) {
    Cat *owner = [Cat new];
    __unsafe_unretained Cat *borrower = owner;
    printf("borrowed: count %ld\n", CFGetRetainCount((__bridge CFTypeRef)borrower));

    owner = nil;
    // Comparing the pointer is harmless. A message to it would be a use after free.
    printf("the pointer is %s\n", borrower ? "dangling" : "nil");
}

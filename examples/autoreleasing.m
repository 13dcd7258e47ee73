// __autoreleasing: the innermost pool holds the reference, so the object lives until that pool ends.
#import <Foundation/Foundation.h>

@interface Cat : NSObject
@end

@implementation Cat
- (void)dealloc {
    puts("the cat dies");
}
@end

// Out-parameters are __autoreleasing even without the word. It lets the object outlive the function that made it.
static void adopt(Cat *__autoreleasing *result) { *result = [Cat new]; }

int main(void) {
    @autoreleasepool {
        {
            __autoreleasing Cat *cat;
            adopt(&cat);
            printf("in the pool: count %ld\n", CFGetRetainCount((__bridge CFTypeRef)cat));
        }
        puts("the variable is gone, and the pool is about to end");
    }
    puts("done");
}

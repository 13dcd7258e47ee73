// __strong, the default: each variable holds one reference, and the object dies when the last one goes.
#import <Foundation/Foundation.h>

@interface Cat : NSObject
@end

@implementation Cat
- (void)dealloc {
    puts("the cat dies");
}
@end

int main(void) {
    Cat *first = [Cat new];
    printf("one variable: count %ld\n", CFGetRetainCount((__bridge CFTypeRef)first));
    {
        __strong Cat *second = first; // ARC retains here...
        printf("two variables: count %ld\n", CFGetRetainCount((__bridge CFTypeRef)second));
    } // ...and releases here.
    printf("one again: count %ld\n", CFGetRetainCount((__bridge CFTypeRef)first));

    first = nil; // Assignment releases the old value.
    puts("done");
}

// __weak: the variable holds no reference, and reads as nil from the moment its object starts to die.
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
    __weak Cat *watcher = owner;
    printf("with a weak variable: count %ld\n", CFGetRetainCount((__bridge CFTypeRef)owner));
    // Reading a weak variable retains the object until the expression ends, so that no other thread can free it.
    printf("while it is being read: count %ld\n", CFGetRetainCount((__bridge CFTypeRef)watcher));

    owner = nil;
    printf("the weak variable is %s\n", watcher ? "still set" : "nil");
}

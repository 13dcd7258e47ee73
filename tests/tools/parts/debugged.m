#import <Foundation/Foundation.h>

@interface Cat : NSObject {
  @public
    NSString *_name;
    __weak Cat *_friend;
    int _lives;
}
@end
@implementation Cat
@end

__attribute__((noinline)) static void stop(void) { __asm__ volatile(""); }

int main(void) {
    // These use up the first chunk of side records, so that the script has to find the cats' in a later one.
    static id crowd[40000];
    __weak id last;
    for (size_t index = 0; index < sizeof crowd / sizeof *crowd; index++) last = crowd[index] = [NSObject new];
    @autoreleasepool {
        Cat *cat = [Cat new], *same = cat;
        id other = [Cat new];
        __weak Cat *watcher = cat;
        __weak id gone = other;
        other = nil;
        cat->_name = @"Tom";
        cat->_friend = same;
        cat->_lives = 9;
        NSString *literal = @"a longer literal, café";
        __autoreleasing id first = [NSObject new], second = [[NSMutableString alloc] initWithString:literal];
        void (^block)(void) = ^{
            [watcher self];
        };
        stop();
        return !first || !second || gone || !block || !last;
    }
}

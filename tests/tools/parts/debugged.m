#import "animal.h"

@interface Cat : Animal {
  @public
    NSString *_name;
    __weak Cat *_friend;
    int _lives;
    unsigned _paws : 3;
    int _mood : 7;
    NSRange _range;
}
@end
@implementation Cat
- (NSString *)description {
    return [NSString stringWithFormat:@"%@ has %d lives", _name, _lives];
}
- (int)livesPlus:(int)more times:(int)factor {
    return (_lives + more) * factor; // at: method
}
- (Cat *)buddy {
    return _friend;
}
@end

@interface Grumpy : NSObject
@end
@implementation Grumpy
- (NSString *)description {
    @throw self;
}
@end

int main(void) {
    // These use up the first chunk of side records, so that the script has to find the cats' in a later one.
    static id crowd[40000];
    __weak id last;
    for (size_t index = 0; index < sizeof crowd / sizeof *crowd; index++) last = crowd[index] = [NSObject new];
    @autoreleasepool {
        Cat *cat = [Cat new], *same = cat;
        id other = [Cat new], grumpy = [Grumpy new];
        __weak Cat *watcher = cat;
        __weak id gone = other;
        other = nil;
        cat->_name = @"Tom";
        cat->_friend = same;
        cat->_paws = 4;
        cat->_mood = -5;
        cat->_range = NSMakeRange(3, 4);
        NSString *literal = @"a longer literal, café";
        __autoreleasing id first = [NSObject new], second = [[NSMutableString alloc] initWithString:literal];
        void (^block)(void) = ^{
            [watcher self];
        };
        for (cat->_lives = 1; cat->_lives < 20; cat->_lives++) [cat livesPlus:0 times:1];
        return !first || !second || gone || !block || !last || !grumpy;
    }
}

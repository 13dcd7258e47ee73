// A message to super starts from the superclass that the class has now.
// test: flags -Wno-deprecated-declarations
// test: with parts/super_category.m
#import "parts/super.h"

@implementation Brass
- (char)tone {
    return 'b';
}
+ (char)tone {
    return 'B';
}
@end

@interface Wood : NSObject
@end
@implementation Wood
- (char)tone {
    return 'w';
}
+ (char)tone {
    return 'W';
}
@end

@implementation Horn
- (char)tone {
    return [super tone];
}
+ (char)tone {
    return [super tone];
}
- (char)toneInBlock {
    return ^{
        return ^{
            return [super tone];
        }();
    }();
}
// This names the old superclass on purpose.
- (char)toneOfBrass {
    [super tone];
    return [Brass tone];
}
@end

@interface Bugle : Horn
@end
@implementation Bugle
@end

static void note_tones(void) {
    Bugle *bugle = [Bugle new];
    note("%c%c%c%c%c%c", [bugle tone], [Bugle tone], [bugle toneInBlock], [bugle toneInCategory],
         [Bugle toneInCategory], [bugle toneOfBrass]);
}

int main(void) {
    note_tones();
    class_setSuperclass([Horn class], [Wood class]);
    note_tones();
    CHECK_NOTES("bBbbBB wWwwWB");
}

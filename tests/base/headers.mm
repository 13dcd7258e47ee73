// The base classes and their macros work from Objective-C++.
#import "check.h"
#import <Foundation/Foundation.h>

typedef NS_ENUM(uint8_t, Coat) { CoatTabby = 3 };
typedef NS_OPTIONS(NSUInteger, Mood) { MoodHungry = 1, MoodSleepy = 2 };
static_assert(sizeof(Coat) == 1 && sizeof(Mood) == 8 && sizeof(NSInteger) == sizeof(void *), "");

int main() {
    Mood mood = MoodHungry | MoodSleepy;
    int calls = 0;
    CHECK(mood == CoatTabby && MAX(MIN(++calls, 5), ABS(-1)) == 1 && calls == 1);
    NSString *text = CFBridgingRelease(CFBridgingRetain([[NSString alloc] initWithFormat:@"%d", 7]));
    CHECK_TEXT(text.UTF8String, "7");
}

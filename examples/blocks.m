// A block holds what it captures as the captured variable does: strongly, unless that is __weak.
#import <Foundation/Foundation.h>

@interface Alarm : NSObject
@property(copy) void (^action)(void);
@end

@implementation Alarm
- (void)ring {
    puts("ring");
}

- (void)arm {
    // Capturing `self` would make a cycle: the alarm holds the block, and the block would hold the alarm.
    __weak Alarm *weakSelf = self;
    self.action = ^{
        Alarm *strongSelf = weakSelf; // either nil, or safe to the end of the block
        if (strongSelf)
            [strongSelf ring];
        else
            puts("the alarm is gone");
    };
}

- (void)dealloc {
    puts("the alarm dies");
}
@end

// A __block variable moves to the heap with the block, and so outlives this call.
static int (^make_counter(void))(void) {
    __block int count = 0;
    return ^{
        return ++count;
    };
}

int main(void) {
    @autoreleasepool {
        int (^next)(void) = make_counter();
        next();
        printf("second call: %d\n", next());

        Alarm *alarm = [Alarm new];
        [alarm arm];
        void (^action)(void) = alarm.action;
        action();
        alarm = nil;
        action();
    }
}

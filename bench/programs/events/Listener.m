#import "Listener.h"

@implementation Listener
- (void)listenTo:(Channel *)channel topic:(int)topic {
    __weak Listener *weakSelf = self;
    [channel subscribeTo:topic
                 handler:^BOOL(Event *event) {
                     Listener *listener = weakSelf;
                     if (!listener) return NO;
                     listener.total += event.amount;
                     return YES;
                 }];
}
@end

#import "Channel.h"

@implementation Event
@end

@interface Subscription : NSObject
@property(nonatomic) Subscription *next;
@property(nonatomic) int topic;
@property(nonatomic, copy) Handler handler;
@end

@implementation Subscription
@end

@interface Channel ()
@property(nonatomic) Subscription *first;
@end

@implementation Channel
- (void)subscribeTo:(int)topic handler:(Handler)handler {
    Subscription *subscription = [Subscription new];
    subscription.topic = topic;
    subscription.handler = handler;
    subscription.next = self.first;
    self.first = subscription;
}

- (void)post:(Event *)event {
    Subscription *previous = nil;
    for (Subscription *current = self.first; current; current = current.next) {
        if (current.topic != event.topic || current.handler(event))
            previous = current;
        else if (previous)
            previous.next = current.next;
        else
            self.first = current.next;
    }
}
@end

#import <objc/NSObject.h>

@interface Event : NSObject
@property(nonatomic) int topic, amount;
@end

// Returns NO to end its subscription.
typedef BOOL (^Handler)(Event *event);

@interface Channel : NSObject
- (void)subscribeTo:(int)topic handler:(Handler)handler;
- (void)post:(Event *)event;
@end

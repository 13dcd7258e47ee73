#import "Channel.h"

@interface Listener : NSObject
@property(nonatomic) long total;
- (void)listenTo:(Channel *)channel topic:(int)topic;
@end

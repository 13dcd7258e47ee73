#import "holder.h"

@implementation Holder
@end

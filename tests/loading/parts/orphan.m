#import "orphan.h"

@implementation Orphan
+ (void)load {
    abort();
}
@end

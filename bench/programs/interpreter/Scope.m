#import "Scope.h"

@implementation Scope
- (unsigned)valueOf:(int)name {
    if (self.name == name) return self.value;
    return [self.outer valueOf:name];
}
@end

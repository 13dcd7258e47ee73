// Nothing can catch an exception that leaves +load, so the program ends and says what it was.
// test: aborts
// test: stderr uncaught exception of class NSException.*too early
#import <Foundation/Foundation.h>

@interface Impatient : NSObject
@end
@implementation Impatient
+ (void)load {
    [NSException raise:NSGenericException format:@"too early"];
}
@end

int main(void) {}

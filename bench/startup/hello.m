// What `holdfast run` builds and runs when it is timed.
#import <Foundation/Foundation.h>

int main(void) {
    @autoreleasepool {
        NSLog(@"Hello, %@", [NSObject new]);
    }
    return 0;
}

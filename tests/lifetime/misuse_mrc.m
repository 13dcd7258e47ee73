// Mistakes in counting get a message that names the object. A sanitizer would report them first.
// test: requires no-sanitizer
#import "cat.h"

@interface Careless : Cat
@end
@implementation Careless
- (void)dealloc {
    [self release];
    [super dealloc];
}
@end

int main(void) {
    Cat *cat = [Cat new];
    [cat release];
    CHECK_ABORTS("has been deallocated", [cat description]);
    CHECK_ABORTS("has been deallocated", objc_retain(cat));
    CHECK_ABORTS("has been deallocated", objc_release(cat));

    FILE *capture = capture_stderr();
    [[Careless new] release];
    CHECK(strstr(captured_stderr(capture), "Careless 0x") && deaths == 2);
}

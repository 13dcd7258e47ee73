// A library loads before the executable, which defines the class of its literals. They have no header to count in.
// test: requires abi=gnustep no-sanitizer
// test: library parts/early_label.m
#import "check.h"
#import "parts/label.h"
#import <objc/objc-arc.h>

@implementation Label
@end

int main(void) {
    [[Label new] release];
    id label = label_from_library();
    CHECK([label class] == [Label class]);
    const volatile uintptr_t *before = (const uintptr_t *)(void *)label - 1, word = *before;
    objc_retain(label);
    CHECK_EQUAL(*before, word);
    objc_release(label);
}

// @compatibility_alias gives a class a second name at run time too. Apple's ABI does not record it.
// test: requires abi=gnustep
#import "cat.h"

@compatibility_alias Feline Cat;

int main(void) { CHECK(objc_getClass("Feline") == [Cat class] && [Feline class] == [Cat class]); }

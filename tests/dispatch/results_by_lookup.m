// Every class of result, when the compiler looks the method up and then calls it.
// test: flags -Xclang -fobjc-dispatch-method=legacy
// test: requires abi=gnustep
#import "parts/results.h"

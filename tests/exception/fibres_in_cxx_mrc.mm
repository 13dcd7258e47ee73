// See parts/fibres.h. In the GNUstep ABI, an Objective-C++ handler is a C++ one, which the runtime never hears of.
// test: requires no-sanitizer abi=apple
#import "parts/fibres.h"

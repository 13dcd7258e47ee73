// Ported code with ARC, and the prototypes of Apple's present headers.
// test: flags -DOBJC_OLD_DISPATCH_PROTOTYPES=0
#import "parts/ported.h"

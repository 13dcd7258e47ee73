// See parts/fibres.h. Sanitizers have to be told of each switch.
// test: requires no-sanitizer
// test: flags -O2
#import "parts/fibres.h"

// test: flags -fobjc-runtime=gnustep-1.9
#import "antique.h"

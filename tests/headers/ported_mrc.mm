// Ported Objective-C++ without ARC.
#import "parts/ported.h"

// Of Core Animation, there are only the clock and the model of a tree of layers.
#ifdef __OBJC__
#import <QuartzCore/CALayer.h>
#endif
#include <QuartzCore/CABase.h>

// Of Core Animation, there is only the clock.
#ifdef __OBJC__
#import <Foundation/Foundation.h>
#endif
#include <QuartzCore/CABase.h>

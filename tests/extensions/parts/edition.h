// Two classes, in the edition that the including file chooses. Only Growing's ivars differ between editions.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@protocol Edition
@property(readonly) int edition;
@end

#ifdef EDITION
#define DEFINE_CLASS(name, pages)                                                                                      \
    @interface name : NSObject <Edition>                                                                               \
    @end                                                                                                               \
    @implementation name {                                                                                             \
        int _pages[pages];                                                                                             \
    }                                                                                                                  \
    -(int)edition {                                                                                                    \
        return EDITION + _pages[0];                                                                                    \
    }                                                                                                                  \
    @end

DEFINE_CLASS(Steady, 1)
DEFINE_CLASS(Growing, EDITION)
#endif

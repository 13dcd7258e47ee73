// A class for string literals that leaves counting to the runtime.
#import <Foundation/Foundation.h>

@interface Label : NSObject
@end

id label_from_library(void);

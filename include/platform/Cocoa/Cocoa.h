// There is no AppKit or Core Data. Xcode's templates put this header in many files that use only Foundation.
#import <Foundation/Foundation.h>

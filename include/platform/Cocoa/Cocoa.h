// There is no AppKit. Xcode's templates put this header in many files that use only the rest of what it brings.
#import <CoreData/CoreData.h>
#import <Foundation/Foundation.h>
#import <QuartzCore/QuartzCore.h>

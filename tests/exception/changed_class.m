// An exception keeps to the handler that the search chose, in Objective-C.
// test: flags -fobjc-arc-exceptions
#import "parts/changed_class.h"

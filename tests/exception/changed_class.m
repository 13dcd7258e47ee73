// An exception keeps to the handler that the search chose, in Objective-C.
#import "parts/changed_class.h"

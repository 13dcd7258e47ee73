// test: flags -fconstant-string-class=Label
#import "label.h"

id label_from_library(void) { return @"too long for a tagged pointer"; }

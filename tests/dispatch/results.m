// Every class of result, through the ABI's usual way of sending.
#import "parts/results.h"

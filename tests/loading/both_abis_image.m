// Object files of both ABIs share an image.
// test: with parts/foreigner.m other-abi
// test: flags -fobjc-arc-exceptions -Wno-arc-performSelector-leaks
#import "parts/native.h"

// Images of both ABIs share a process.
// test: library parts/foreigner.m other-abi
// test: flags -fobjc-arc-exceptions -Wno-arc-performSelector-leaks
#import "parts/native.h"

// Every class of result through objc_msgSend, which clang 14 does not use on AArch64 unless asked.
// test: flags -fno-objc-legacy-dispatch
// test: requires abi=gnustep cpu=aarch64
#import "parts/results.h"

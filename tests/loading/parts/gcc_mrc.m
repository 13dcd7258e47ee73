// test: flags -fobjc-runtime=gcc -fno-objc-weak
#import "antique.h"

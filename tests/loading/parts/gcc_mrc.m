// test: flags -fobjc-runtime=gcc
#import "antique.h"

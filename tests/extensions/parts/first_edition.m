#define EDITION 1
#import "edition.h"

#define EDITION 2
#import "edition.h"

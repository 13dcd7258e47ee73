// What `@import QuartzCore;` brings.
@import Foundation;
#include <QuartzCore/QuartzCore.h>

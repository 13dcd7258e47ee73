#import "View.h"

@interface Row : View
@end

@interface Column : View
@end

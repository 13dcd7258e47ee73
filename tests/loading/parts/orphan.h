#import <Foundation/Foundation.h>

__attribute__((weak_import))
@interface Absent : NSObject
@end

@interface Orphan : Absent
@end

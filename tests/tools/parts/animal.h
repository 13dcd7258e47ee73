#import <Foundation/Foundation.h>

@interface Animal : NSObject {
  @public
    char _kind;
}
@end

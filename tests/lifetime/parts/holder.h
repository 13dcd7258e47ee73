#import <Foundation/Foundation.h>

// Compiled with ARC, so its ivars have known ownership.
@interface Holder : NSObject
@property(nonatomic, strong) id strong;
@property(nonatomic, weak) id weak;
@property(nonatomic, unsafe_unretained) id unretained;
@property(nonatomic) long number;
@end

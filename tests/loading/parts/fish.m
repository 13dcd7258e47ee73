// test: library animal_mrc.m
#import "animal.h"

@interface Fish : Animal
@end
@implementation Fish
+ (void)load {
    note("Fish");
}
@end

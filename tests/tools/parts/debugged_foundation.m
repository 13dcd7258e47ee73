// test: flags --gnustep
#import <Foundation/Foundation.h>

int main(void) {
    @autoreleasepool {
        NSString *tagged = [NSString stringWithFormat:@"%d cats", 3];
        NSArray *numbers = @[ @-7, @2.5, @0.1, @0.25F, @YES, @LLONG_MAX, @ULLONG_MAX ];
        NSDictionary *nested = @{@"key" : @[ tagged, [NSString stringWithFormat:@"a \"long\" %@\n", @"naïve ☃"] ]};
        NSSet *set = [NSSet setWithObject:[NSNull null]];
        NSOrderedSet *ordered = [NSOrderedSet orderedSetWithArray:@[ @2, @1 ]];
        NSMapTable *table = [NSMapTable strongToWeakObjectsMapTable];
        [table setObject:ordered forKey:@1];
        NSMutableArray *many = [NSMutableArray array], *circular = [NSMutableArray array];
        for (int index = 0; index < 12; index++) [many addObject:@(index)];
        [circular addObject:@[ circular ]];
        return !numbers || !nested || !set; // at: end
    }
}

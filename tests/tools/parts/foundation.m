// test: flags --gnustep
#import "scenario.h"

@interface Owner : NSObject
@property id things;
@property(copy) NSString *name;
@end
@implementation Owner
- (void)notice:(NSNotification *)notification {
}
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
}
@end

static id held;
static __unsafe_unretained id borrowed;

SCENARIO(cycles) {
    Owner *owner = [Owner new];
    owner.things = [NSMutableArray arrayWithObjects:@"first", [Owner new], owner, nil];
    borrowed = owner;
    owner = [Owner new];
    owner.things = @{@"key" : @[ owner ]};
    owner = [Owner new];
    owner.things = [NSMutableSet setWithObject:owner];
    owner = [Owner new];
    owner.things = [NSMapTable strongToStrongObjectsMapTable];
    [owner.things setObject:owner forKey:@"key"];
}

SCENARIO(weak_collections) {
    Owner *owner = [Owner new];
    NSHashTable *table = [NSHashTable weakObjectsHashTable];
    [table addObject:owner];
    NSMutableArray *emptied = [NSMutableArray arrayWithObject:owner];
    [emptied removeLastObject];
    owner.things = @[ table, emptied ];
    (void)(__bridge_retained void *)owner;
}

SCENARIO(dangling) {
    @autoreleasepool {
        borrowed = [NSMutableArray arrayWithObject:@1];
    }
    printf("%lu", (unsigned long)[borrowed count]); // at: dangling
}

SCENARIO(correct) {
    NSMutableArray *rows = [NSMutableArray array];
    for (int i = 0; i < 200; i++)
        [rows addObject:@{
            @"name" : [NSString stringWithFormat:@"owner number %d", i * 7919 % 200],
            @"things" : @[ @(i), @0.5 ]
        }];
    NSData *json = [NSJSONSerialization dataWithJSONObject:rows options:0 error:NULL];
    Owner *observer = [Owner new];
    NSNotificationCenter *centre = [NSNotificationCenter defaultCenter];
    [centre addObserver:observer selector:@selector(notice:) name:@"made" object:nil];
    for (long round = 0; round < size(); round++) {
        @autoreleasepool {
            NSMutableArray *owners = [NSMutableArray array];
            for (NSDictionary *row in [NSJSONSerialization JSONObjectWithData:json options:0 error:NULL]) {
                Owner *owner = [Owner new];
                [owner setValuesForKeysWithDictionary:row];
                [owners addObject:owner];
                [centre postNotificationName:@"made" object:owner];
            }
            [owners sortUsingDescriptors:@[ [NSSortDescriptor sortDescriptorWithKey:@"name" ascending:YES] ]];
            [owners[0] addObserver:observer forKeyPath:@"name" options:NSKeyValueObservingOptionNew context:NULL];
            [owners[0] setName:@"renamed"];
            [owners[0] removeObserver:observer forKeyPath:@"name"];
            held = owners;
        }
    }
    [centre removeObserver:observer];
    NSOperationQueue *queue = [NSOperationQueue new];
    [queue addOperationWithBlock:^{
        printf("%lu\n", (unsigned long)[held count]);
    }];
    [queue waitUntilAllOperationsAreFinished];
}

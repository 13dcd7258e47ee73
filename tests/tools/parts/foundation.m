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

// None of these retains the owner.
SCENARIO(borrowers) {
    Owner *owner = [Owner new];
    void *address = (__bridge_retained void *)owner;
    NSXMLParser *parser = [[NSXMLParser alloc] initWithData:[NSData data]];
    parser.delegate = (id)owner;
    NSNotificationCenter *centre = [NSNotificationCenter new];
    [centre addObserver:owner selector:@selector(notice:) name:@"made" object:owner];
    NSPointerArray *pointers = [NSPointerArray pointerArrayWithOptions:NSPointerFunctionsOpaqueMemory];
    [pointers addPointer:address];
    NSHashTable *table = [NSHashTable hashTableWithOptions:NSPointerFunctionsOpaqueMemory];
    [table addObject:owner];
    NSMapTable *map = [NSMapTable mapTableWithKeyOptions:0 valueOptions:NSPointerFunctionsOpaqueMemory];
    [map setObject:owner forKey:@"key"];
    dispatch_queue_t queue = dispatch_queue_create("queue", NULL);
    dispatch_set_context(queue, address);
    dispatch_queue_set_specific(queue, "key", address, NULL);
    id bare = CFBridgingRelease(CFSetCreate(NULL, (const void **)&address, 1, NULL));
    owner.things = @[ parser, centre, pointers, table, map, queue, bare, [NSData dataWithBytes:&address length:8] ];
}

SCENARIO(half_opaque_map) {
    Owner *owner = [Owner new];
    owner.things = [NSMapTable mapTableWithKeyOptions:NSPointerFunctionsOpaqueMemory valueOptions:0];
    [owner.things setObject:owner forKey:@"key"];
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

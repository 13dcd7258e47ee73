// All of Foundation under ARC: orders are read from JSON, packed on threads, watched by key-value observing and
// announced by notifications. After `make foundation`:
//
//     holdfast run --gnustep examples/gnustep/orders.m
#import <Foundation/Foundation.h>

static NSString *const OrderShipped = @"OrderShipped";

@interface Order : NSObject
@property(copy) NSString *customer, *status;
@property double total;
@end

@implementation Order
- (void)ship {
    self.status = @"shipped";
    [[NSNotificationCenter defaultCenter] postNotificationName:OrderShipped object:self];
}
@end

// Hears from the orders on whichever thread ships them.
@interface Ledger : NSObject
@property(readonly) NSMutableArray *entries;
@property(readonly) double takings;
@end

@implementation Ledger
- (instancetype)init {
    if ((self = [super init])) _entries = [NSMutableArray array];
    return self;
}

- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(Order *)order
                        change:(NSDictionary *)change
                       context:(void *)context {
    NSString *entry = [NSString stringWithFormat:@"%@: %@ -> %@", order.customer, change[NSKeyValueChangeOldKey],
                                                 change[NSKeyValueChangeNewKey]];
    @synchronized(self) {
        [_entries addObject:entry];
    }
}

- (void)orderShipped:(NSNotification *)notification {
    @synchronized(self) {
        _takings += [(Order *)notification.object total];
    }
}
@end

static NSArray *read_orders(NSString *json, NSError **error) {
    NSData *data = [json dataUsingEncoding:NSUTF8StringEncoding];
    NSArray *records = [NSJSONSerialization JSONObjectWithData:data options:0 error:error];
    if (!records) return nil;
    NSMutableArray *orders = [NSMutableArray array];
    for (NSDictionary *record in records) {
        Order *order = [Order new];
        [order setValuesForKeysWithDictionary:record];
        [orders addObject:order];
    }
    return orders;
}

static void ship_on_threads(NSArray *orders, Ledger *ledger) {
    NSNotificationCenter *centre = [NSNotificationCenter defaultCenter];
    [centre addObserver:ledger selector:@selector(orderShipped:) name:OrderShipped object:nil];
    NSKeyValueObservingOptions options = NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew;
    for (Order *order in orders) [order addObserver:ledger forKeyPath:@"status" options:options context:NULL];

    NSOperationQueue *packers = [NSOperationQueue new];
    for (Order *order in orders)
        [packers addOperationWithBlock:^{
            [order ship];
        }];
    [packers waitUntilAllOperationsAreFinished];

    for (Order *order in orders) [order removeObserver:ledger forKeyPath:@"status"];
    [centre removeObserver:ledger];
}

int main(void) {
    @autoreleasepool {
        NSError *error;
        NSArray *orders = read_orders(@"[{\"customer\": \"Ada\", \"total\": 12.5, \"status\": \"paid\"},"
                                       " {\"customer\": \"Grace\", \"total\": 30, \"status\": \"paid\"},"
                                       " {\"customer\": \"Edsger\", \"total\": 7.25, \"status\": \"gift\"}]",
                                      &error);
        if (!orders) {
            NSLog(@"Cannot read the orders: %@", error);
            return 1;
        }
        Ledger *ledger = [Ledger new];
        ship_on_threads(orders, ledger);
        for (NSString *entry in [ledger.entries sortedArrayUsingSelector:@selector(compare:)]) puts(entry.UTF8String);
        printf("Takings: %.2f\n", ledger.takings);
    }
    return 0;
}

// A program on GNUstep Base: it reads a catalogue from JSON into model objects, sorts and summarises it by key-value
// coding, reprices it under observation, and announces each sale. An operation is one product.
#import "../support/harness.h"
#import <Foundation/Foundation.h>

static NSString *const ProductSold = @"ProductSold";

@interface Supplier : NSObject
@property(nonatomic, copy) NSString *name, *country;
@end
@implementation Supplier
@end

@interface Product : NSObject
@property(nonatomic, copy) NSString *title, *category;
@property(nonatomic, copy) NSArray *tags;
@property(nonatomic, strong) Supplier *supplier;
@property(nonatomic, weak) id catalogue;
@property(nonatomic) long stock;
@property(nonatomic) double price;
@end
@implementation Product
@end

@interface Ledger : NSObject
@property(nonatomic) long changes, sold;
@end
@implementation Ledger
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    if (![change[NSKeyValueChangeNewKey] isEqual:change[NSKeyValueChangeOldKey]]) self.changes++;
}
- (void)productSold:(NSNotification *)notification {
    self.sold += [notification.userInfo[@"quantity"] longValue];
}
@end

static NSData *catalogue_json(long count) {
    NSMutableString *text = [NSMutableString stringWithString:@"["];
    unsigned long state = 1;
    for (long i = 0; i < count; i++) {
        unsigned long random = next_random(&state);
        [text appendFormat:@"%s{\"title\": \"Product number %lu\", \"category\": \"Category %lu\", \"stock\": 3, "
                            "\"price\": %lu.5, \"tags\": [\"new\", \"colour %lu\", \"a rather longer tag\"], "
                            "\"supplier\": {\"name\": \"Supplier %lu\", \"country\": \"Country %lu\"}}",
                           i ? "," : "", random, random % 37, random % 991, random % 11, random % 101, random % 7];
    }
    [text appendString:@"]"];
    return [text dataUsingEncoding:NSUTF8StringEncoding];
}

static NSArray *read_products(NSData *json) {
    NSMutableArray *products = [NSMutableArray array];
    for (NSDictionary *record in [NSJSONSerialization JSONObjectWithData:json options:0 error:NULL]) {
        Product *product = [Product new];
        product.title = record[@"title"];
        product.category = record[@"category"];
        product.tags = record[@"tags"];
        product.stock = [record[@"stock"] longValue];
        product.price = [record[@"price"] doubleValue];
        product.supplier = [Supplier new];
        [product.supplier setValuesForKeysWithDictionary:record[@"supplier"]];
        product.catalogue = products;
        [products addObject:product];
    }
    return products;
}

static void sort_products(NSArray *products) {
    NSArray *byCategory = [products sortedArrayUsingDescriptors:@[
        [NSSortDescriptor sortDescriptorWithKey:@"category" ascending:YES],
        [NSSortDescriptor sortDescriptorWithKey:@"price" ascending:NO]
    ]];
    REQUIRE([[byCategory.firstObject category] isEqual:@"Category 0"]);
    NSArray *byTitle = [products sortedArrayUsingComparator:^(Product *a, Product *b) {
        return [a.title compare:b.title];
    }];
    REQUIRE([[byTitle.firstObject title] compare:[byTitle.lastObject title]] == NSOrderedAscending);
}

static void summarise(NSArray *products) {
    NSMutableDictionary *byCountry = [NSMutableDictionary dictionary];
    for (Product *product in products) {
        NSString *country = [product valueForKeyPath:@"supplier.country"];
        if (!byCountry[country]) byCountry[country] = [NSMutableArray array];
        [byCountry[country] addObject:product];
        [product setValue:@([[product valueForKey:@"stock"] longValue] + 1) forKey:@"stock"];
    }
    unsigned long stock = 0;
    for (NSArray *group in byCountry.allValues) stock += [[group valueForKeyPath:@"@sum.stock"] unsignedLongValue];
    REQUIRE(stock == 4 * products.count);
}

static void reprice(NSArray *products) {
    Ledger *ledger = [Ledger new];
    NSKeyValueObservingOptions options = NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew;
    for (Product *product in products) [product addObserver:ledger forKeyPath:@"price" options:options context:NULL];
    for (int round = 0; round < 3; round++)
        for (Product *product in products) product.price += 1;
    for (Product *product in products) [product removeObserver:ledger forKeyPath:@"price"];
    REQUIRE(ledger.changes == 3 * (long)products.count);
}

static void sell(NSArray *products) {
    Ledger *ledger = [Ledger new];
    NSNotificationCenter *centre = [NSNotificationCenter defaultCenter];
    [centre addObserver:ledger selector:@selector(productSold:) name:ProductSold object:nil];
    for (Product *product in products)
        [centre postNotificationName:ProductSold object:product userInfo:@{@"quantity" : @2}];
    [centre removeObserver:ledger];
    REQUIRE(ledger.sold == 2 * (long)products.count);
}

enum { catalogue_size = 5000 };

CASE(whole_program, catalogue_size) {
    NSData *json = catalogue_json(n);
    start_clock();
    @autoreleasepool {
        NSArray *products = read_products(json);
        sort_products(products);
        summarise(products);
        reprice(products);
        sell(products);
    }
}

CASE(step_json, catalogue_size) {
    NSData *json = catalogue_json(n);
    start_clock();
    @autoreleasepool {
        REQUIRE((long)read_products(json).count == n);
    }
}

static void time_step(void (*step)(NSArray *), long n) {
    HELD NSArray *products = read_products(catalogue_json(n));
    start_clock();
    @autoreleasepool {
        step(products);
    }
    stop_clock();
}

CASE(step_sorting, catalogue_size) { time_step(sort_products, n); }
CASE(step_kvc, catalogue_size) { time_step(summarise, n); }
CASE(step_kvo, catalogue_size) { time_step(reprice, n); }
CASE(step_notifications, catalogue_size) { time_step(sell, n); }

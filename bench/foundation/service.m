// The client of a web service: it reads pages of JSON into model objects, validates and merges them into a store,
// and writes some back. An operation is one order.
#import "program.h"

enum { orders_per_page = 20, lines_per_order = 3, customer_count = 400 };

@interface OrderLine : NSObject
@property(nonatomic, copy) NSString *code, *title;
@property(nonatomic) NSInteger quantity;
@property(nonatomic) double price;
@end

@implementation OrderLine
- (instancetype)initWithDictionary:(NSDictionary *)dictionary {
    if ((self = [super init])) {
        _code = [dictionary[@"product_code"] copy];
        _title = [dictionary[@"title"] copy];
        _quantity = [dictionary[@"quantity"] integerValue];
        _price = [dictionary[@"unit_price"] doubleValue];
    }
    return self;
}

- (NSDictionary *)dictionary {
    return @{
        @"product_code" : self.code,
        @"title" : self.title,
        @"quantity" : @(self.quantity),
        @"unit_price" : @(self.price)
    };
}
@end

@interface Order : NSObject
@property(nonatomic, strong) NSNumber *identifier;
@property(nonatomic, copy) NSString *email, *note;
@property(nonatomic, strong) NSDate *placed;
@property(nonatomic, copy) NSArray<OrderLine *> *lines;
@property(nonatomic, getter=isPaid) BOOL paid;
@end

@implementation Order
- (instancetype)initWithDictionary:(NSDictionary *)dictionary {
    if ((self = [super init])) {
        _identifier = dictionary[@"id"];
        _email = [dictionary[@"customer"][@"email_address"] copy];
        _note = [dictionary[@"note"] isKindOfClass:[NSString class]] ? [dictionary[@"note"] copy] : nil;
        _placed = [NSDate dateWithTimeIntervalSince1970:[dictionary[@"created_at"] doubleValue]];
        _paid = [dictionary[@"is_paid"] boolValue];
        NSMutableArray *lines = [NSMutableArray array];
        for (NSDictionary *line in dictionary[@"line_items"])
            [lines addObject:[[OrderLine alloc] initWithDictionary:line]];
        _lines = [lines copy];
    }
    return self;
}

- (NSDictionary *)dictionary {
    NSMutableArray *lines = [NSMutableArray arrayWithCapacity:self.lines.count];
    [self.lines enumerateObjectsUsingBlock:^(OrderLine *line, NSUInteger index, BOOL *stop) {
        [lines addObject:line.dictionary];
    }];
    return @{
        @"id" : self.identifier,
        @"customer" : @{@"email_address" : self.email},
        @"note" : self.note ?: [NSNull null],
        @"created_at" : @((long long)self.placed.timeIntervalSince1970),
        @"is_paid" : @(self.paid),
        @"line_items" : lines
    };
}
@end

static Order *make_order(long number, unsigned long *state) {
    NSMutableArray *lines = [NSMutableArray array];
    for (int i = 0; i < lines_per_order; i++) {
        OrderLine *line = [OrderLine new];
        line.code = [NSString stringWithFormat:@"SKU-%06lu", next_random(state) % 5000];
        line.title = [word_for(next_random(state) % 9000) stringByAppendingString:i ? @" \"classic\"" : @" café"];
        line.quantity = (NSInteger)(next_random(state) % 20) + 1;
        line.price = (double)(next_random(state) % 4000) / 4;
        [lines addObject:line];
    }
    Order *order = [Order new];
    order.identifier = @(100000 + number);
    order.email = [NSString stringWithFormat:@"%@@Example.com", word_for((unsigned long)number % customer_count)];
    order.note = number % 3 ? nil : @"Please leave it with the neighbour.\nThank you!";
    order.placed = [NSDate dateWithTimeIntervalSince1970:(double)(1700000000 + next_random(state) % 10000000)];
    order.paid = number % 2 == 0;
    order.lines = lines;
    return order;
}

static BOOL is_valid(Order *order) {
    NSArray<NSString *> *parts = [order.email componentsSeparatedByString:@"@"];
    if (parts.count != 2 || ![parts[1].lowercaseString hasSuffix:@".com"]) return NO;
    for (OrderLine *line in order.lines)
        if (![line.code hasPrefix:@"SKU-"] || [line.code substringFromIndex:4].integerValue >= 5000) return NO;
    return YES;
}

// A line for each product, with the best sellers first.
static NSArray<NSString *> *totals_by_product(NSArray<Order *> *orders) {
    NSMutableDictionary<NSString *, NSNumber *> *totals = [NSMutableDictionary dictionary];
    for (Order *order in orders)
        for (OrderLine *line in order.lines)
            totals[line.code] = @(totals[line.code].doubleValue + line.price * (double)line.quantity);
    NSMutableArray *lines = [NSMutableArray array];
    for (NSString *code in [totals keysSortedByValueUsingSelector:@selector(compare:)].reverseObjectEnumerator)
        [lines addObject:[NSString stringWithFormat:@"%@ %12.2f", code, totals[code].doubleValue]];
    return lines;
}

CASE(service, 3000) {
    NSMutableArray<NSDictionary *> *sent = [NSMutableArray array], *received = [NSMutableArray array];
    NSMutableArray<NSData *> *pages = [NSMutableArray array];
    NSMutableArray<Order *> *orders = [NSMutableArray array];
    unsigned long state = 2;
    for (long i = 0; i < n; i++) [sent addObject:make_order(i, &state).dictionary];
    for (long first = 0; first < n; first += orders_per_page) {
        NSArray *results = [sent subarrayWithRange:NSMakeRange((NSUInteger)first, orders_per_page)];
        [pages addObject:[NSJSONSerialization dataWithJSONObject:@{@"results" : results} options:0 error:NULL]];
    }
    start_clock();
    step("read JSON", ^{
        for (NSData *page in pages) {
            NSDictionary *reply = [NSJSONSerialization JSONObjectWithData:page options:0 error:NULL];
            [received addObjectsFromArray:reply[@"results"]];
        }
    });
    step("dictionaries to models", ^{
        for (NSDictionary *record in received) {
            Order *order = [[Order alloc] initWithDictionary:record];
            REQUIRE(is_valid(order));
            [orders addObject:order];
        }
    });
    step("totals", ^{
        REQUIRE(totals_by_product(orders).count > (NSUInteger)n);
    });
    step("merge", ^{
        NSMutableDictionary<NSNumber *, NSDictionary *> *store = [NSMutableDictionary dictionary];
        for (NSDictionary *record in sent) store[record[@"id"]] = record;
        NSMutableDictionary<NSString *, NSMutableDictionary *> *latest = [NSMutableDictionary dictionary];
        [orders sortUsingComparator:^(Order *a, Order *b) {
            return [a.placed compare:b.placed];
        }];
        for (Order *order in orders) {
            REQUIRE([order.dictionary isEqualToDictionary:store[order.identifier]]);
            NSMutableDictionary *summary = [store[order.identifier] mutableCopy];
            [summary removeObjectForKey:@"line_items"];
            summary[@"link"] = [@"/orders/" stringByAppendingString:order.identifier.stringValue];
            latest[order.email.lowercaseString] = summary;
        }
        REQUIRE(latest.count == customer_count);
    });
    step("write JSON", ^{
        for (Order *order in orders) {
            if (!order.note) continue;
            order.note = [order.note stringByAppendingString:@" (seen)"];
            REQUIRE([NSJSONSerialization dataWithJSONObject:order.dictionary options:0 error:NULL].length > 200);
        }
    });
}

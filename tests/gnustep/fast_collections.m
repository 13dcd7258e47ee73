// Collections that skip messages to Base's own strings and numbers behave as plain ones do, and own what they hold.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"
#import "raises.h"
#include <math.h>

static long living, comparisons, readings;

@interface Item : NSObject <NSCoding>
@property(nonatomic) long rank;
@property(nonatomic) NSString *name;
@end

@implementation Item
- (instancetype)init {
    living++;
    return [super init];
}
- (void)dealloc {
    living--;
}
- (NSString *)name {
    readings++;
    return _name;
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    if ((self = [self init])) _rank = [coder decodeIntegerForKey:@"rank"];
    return self;
}
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeInteger:_rank forKey:@"rank"];
}
@end

static Item *item(long rank) {
    Item *made = [Item new];
    made.rank = rank;
    return made;
}

static unsigned long state = 1;

static unsigned long below(unsigned long limit) {
    state = state * 6364136223846793005 + 1;
    return (state >> 32) % limit;
}

// Works at both ends and in the middle, beside a plain array of the ranks.
static void array_follows_model(int steps) {
    NSMutableArray<Item *> *array = [NSMutableArray arrayWithCapacity:below(7)];
    long model[1000];
    size_t count = 0;
    for (int step = 0; step < steps; step++) {
        bool inserts = count == 0 || below(5) < 3;
        size_t places = count + inserts, ends[] = {0, places - 1, below(places)}, index = ends[below(3)];
        if (inserts) {
            memmove(model + index + 1, model + index, (count++ - index) * sizeof *model);
            model[index] = step;
            if (index == array.count)
                array[index] = item(step);
            else
                [array insertObject:item(step) atIndex:index];
        } else {
            memmove(model + index, model + index + 1, (--count - index) * sizeof *model);
            [array removeObjectAtIndex:index];
        }
    }
    NSArray<Item *> *frozen = [array sortedArrayUsingComparator:^(id a, id b) {
        return NSOrderedSame;
    }];
    if (steps % 2) CHECK([array makeImmutable]);
    CHECK_EQUAL(array.count, count);
    for (size_t i = 0; i < count; i++) CHECK(array[i].rank == model[i] && frozen[i] == array[i]);
    CHECK_RAISES(NSRangeException, "out of range", (void)array[count]);
}

// Equal keys of different classes.
static id key_for(unsigned long number) {
    NSString *text = [NSString stringWithFormat:number % 4 ? @"k%lu" : @"a longer é %lu", number];
    long value = number % 3 ? (long)number - 9 : (long)number << 30;
    if (number % 2) return @[ @(value), @((double)value) ][below(2)];
    return @[ text, [text mutableCopy], @(text.UTF8String) ][below(3)];
}

static void tables_follow_model(unsigned long key_count) {
    NSMutableDictionary<id, Item *> *dictionary = [NSMutableDictionary dictionaryWithCapacity:below(9)];
    NSMutableSet *set = [NSMutableSet set];
    bool model[100] = {false};
    for (unsigned long step = 0; step < 4 * key_count; step++) {
        unsigned long number = below(key_count);
        model[number] = below(4) > 0;
        dictionary[key_for(number)] = model[number] ? item((long)number) : nil;
        if (model[number])
            [set addObject:key_for(number)];
        else
            [set removeObject:key_for(number)];
    }
    NSDictionary<id, Item *> *copy = [dictionary copy];
    NSSet *keys = [set mutableCopy];
    CHECK([copy isEqual:dictionary] && [[NSSet setWithArray:copy.allKeys] isEqual:keys]);
    for (unsigned long number = 0; number < key_count; number++) {
        CHECK(model[number] ? copy[key_for(number)].rank == (long)number : !copy[key_for(number)]);
        CHECK([keys containsObject:key_for(number)] == model[number]);
        CHECK([copy.allKeys containsObject:key_for(number)] == model[number]);
    }
}

static void enumerating_sees_changes(void) {
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    for (int i = 0; i < 40; i++) dictionary[@(i)] = @0;
    NSArray *keys = dictionary.allKeys;
    __block NSUInteger visits = 0;
    [dictionary enumerateKeysAndObjectsUsingBlock:^(id key, NSNumber *value, BOOL *stop) {
        CHECK([key isEqual:keys[visits]] && value.unsignedIntegerValue == visits);
        visits++;
        dictionary[keys[visits]] = @(visits);
        *stop = visits == 35;
    }];
    CHECK_EQUAL(visits, 35);
}

static void numbers(void) {
    NSArray<NSNumber *> *ascending = @[
        @(-INFINITY), @(LLONG_MIN), @-300, @-1, @-0.1, @NO, @0.3, @YES, @12, @13u, @(13 + 1e-9), @268435454UL,
        @268435455L, @4000000000u, @1e18, @(ULLONG_MAX)
    ];
    for (NSUInteger i = 0; i < ascending.count; i++) {
        for (NSUInteger j = 0; j < ascending.count; j++) {
            CHECK_EQUAL([ascending[i] compare:ascending[j]], (i > j) - (i < j));
            CHECK([ascending[i] isEqual:ascending[j]] == (i == j));
        }
        CHECK_OBJECT(ascending[i].stringValue, [ascending[i] descriptionWithLocale:nil]);
    }
    int twelve[] = {0, 7};
    [@12 getValue:twelve];
    CHECK(twelve[0] == 12 && twelve[1] == 7 && strcmp(@12 .objCType, "i") == 0);
    CHECK(![@(NAN) isEqual:@0.0] && [@0.0 isEqual:@-0.0] && ![@1 isEqual:@"1"]);
}

static void sorting_reads_each_value_once(void) {
    NSMutableArray<Item *> *items = [NSMutableArray array];
    for (long i = 0; i < 200; i++) {
        [items addObject:item(0)];
        [items[i] setValue:@(i) forKey:@"rank"];
        [items[i] setValue:i % 20 ? @(below(9)).stringValue : nil forKey:@"name"];
    }
    readings = 0;
    [items sortUsingDescriptors:@[
        [NSSortDescriptor sortDescriptorWithKey:@"name" ascending:YES], [NSSortDescriptor sortDescriptorWithKey:@"rank"
                                                                                                      ascending:NO]
    ]];
    CHECK_EQUAL(readings, 200);
    for (NSUInteger i = 1; i < items.count; i++) {
        NSComparisonResult order = [items[i - 1].name ?: @"" compare:items[i].name ?: @""];
        CHECK(order == NSOrderedAscending || (order == NSOrderedSame && items[i - 1].rank > items[i].rank));
    }
}

static BOOL (*dictionaries_equal)(id, SEL, id);

static BOOL count_comparison(id left, SEL selector, id right) {
    comparisons++;
    return dictionaries_equal(left, selector, right);
}

static void archiving_takes_linear_time(void) {
    enum { count = 1000 };
    NSMutableArray *items = [NSMutableArray array];
    for (long i = 0; i < count; i++) [items addObject:item(i)];
    Method method = class_getInstanceMethod([NSDictionary class], @selector(isEqual:));
    dictionaries_equal = (BOOL(*)(id, SEL, id))method_setImplementation(method, (IMP)count_comparison);
    NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:items];
    method_setImplementation(method, (IMP)dictionaries_equal);
    CHECK(comparisons < 20L * count);
    NSArray *loaded = [NSKeyedUnarchiver unarchiveObjectWithData:archive];
    CHECK_OBJECT([loaded valueForKey:@"rank"], [items valueForKey:@"rank"]);
}

static void large_archive(void) {
    NSMutableArray *numbers = [NSMutableArray array];
    for (long i = 0; i < 66000; i++) [numbers addObject:@(i)];
    CHECK([[NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:numbers]]
        isEqual:numbers]);
}

static void hashes_differ(void) {
    NSMutableSet *hashes = [NSMutableSet set];
    for (unsigned i = 1; i <= 400; i++) {
        struct {
            unsigned row, column;
        } cell = {i / 20, i % 20};
        NSArray *values = @[
            [NSDate dateWithTimeIntervalSinceReferenceDate:i * 86400.0],
            [NSValue valueWithPoint:NSMakePoint(cell.row, cell.column)],
            [NSValue valueWithRange:NSMakeRange(cell.row, cell.column)],
            [NSValue valueWithBytes:&cell objCType:@encode(typeof(cell))]
        ];
        for (id value in values) [hashes addObject:@((unsigned)[value hash])];
    }
    CHECK(hashes.count > 1500);
    CHECK_EQUAL([NSValue valueWithPoint:NSMakePoint(0, 1)].hash, [NSValue valueWithPoint:NSMakePoint(-0.0, 1)].hash);
}

static void ordered_lookups(void) {
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSetWithArray:@[ @"one", @2, key_for(4), @YES ]];
    CHECK([set indexOfObject:key_for(4)] == 2 && [set indexOfObject:@1] == 3 && [set indexOfObject:@3] == NSNotFound);
    [set replaceObjectAtIndex:0 withObject:[@"one" mutableCopy]];
    [set exchangeObjectAtIndex:0 withObjectAtIndex:1];
    CHECK_EQUAL([set indexOfObject:@"one"], 1);
    NSMutableArray *array = [@[ @1, @3, @3, @5 ] mutableCopy];
    NSComparator compare = ^(NSNumber *a, NSNumber *b) {
        return [a compare:b];
    };
    NSBinarySearchingOptions last = NSBinarySearchingLastEqual;
    CHECK_EQUAL([array indexOfObject:@3 inSortedRange:NSMakeRange(1, 3) options:last usingComparator:compare], 2);
    [array removeObject:@3];
    CHECK_OBJECT(array, @[ @1, @5 ]);
}

static void allocations_can_still_be_counted(void) {
    GSDebugAllocationActive(YES);
    __attribute__((objc_precise_lifetime)) Item *counted = [Item new];
    CHECK_EQUAL(GSDebugAllocationCount([counted class]), 1);
    counted = nil;
    CHECK_EQUAL(GSDebugAllocationCount([Item class]), 0);
    GSDebugAllocationActive(NO);
}

int main(void) {
    @autoreleasepool {
        for (int round = 0; round < 300; round++) {
            array_follows_model(round % 10 ? round % 23 : 3 * round);
            tables_follow_model(round % 10 ? (unsigned long)round % 13 : 100);
        }
        enumerating_sees_changes();
        numbers();
        sorting_reads_each_value_once();
        archiving_takes_linear_time();
        large_archive();
        hashes_differ();
        ordered_lookups();
    }
    CHECK_EQUAL(living, 0);
    allocations_can_still_be_counted();
}

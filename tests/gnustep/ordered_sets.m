// A mutable ordered set changes as an array does.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"

enum { SIZE = 8, ROUNDS = 300 };

static NSString *member(long number) { return [NSString stringWithFormat:@"a member with the number %02ld", number]; }

static NSIndexSet *random_indexes(void) {
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSet];
    for (NSUInteger i = 0; i < SIZE; i++)
        if (random() % 2) [indexes addIndex:i];
    return indexes;
}

static void change(NSMutableOrderedSet *set, NSMutableArray *model) {
    NSIndexSet *indexes = random_indexes();
    NSArray *chosen = [model objectsAtIndexes:indexes];
    NSArray *reversed = chosen.reverseObjectEnumerator.allObjects;
    NSUInteger first = random() % SIZE, second = random() % SIZE, place = random() % (SIZE - chosen.count + 1);
    NSComparator descending = ^(NSString *left, NSString *right) {
        return [right compare:left];
    };
    switch (random() % 7) {
    case 0:
        [set removeObjectsAtIndexes:indexes];
        [model removeObjectsAtIndexes:indexes];
        break;
    case 1:
        [set replaceObjectsAtIndexes:indexes withObjects:reversed];
        [model replaceObjectsAtIndexes:indexes withObjects:reversed];
        break;
    case 2:
        [set moveObjectsAtIndexes:indexes toIndex:place];
        [model removeObjectsAtIndexes:indexes];
        [model replaceObjectsInRange:NSMakeRange(place, 0) withObjectsFromArray:chosen];
        break;
    case 3:
        [set exchangeObjectAtIndex:first withObjectAtIndex:second];
        [model exchangeObjectAtIndex:first withObjectAtIndex:second];
        break;
    case 4:
        [set sortUsingComparator:descending];
        [model sortUsingComparator:descending];
        break;
    case 5:
        [set intersectOrderedSet:[NSOrderedSet orderedSetWithArray:reversed]];
        [model setArray:chosen];
        break;
    default: [set removeObjectsAtIndexes:indexes]; [set insertObjects:chosen atIndexes:indexes];
    }
}

static BOOL is_out_of_range(void (^action)(void)) {
    @try {
        action();
    } @catch (NSException *exception) {
        return [exception.name isEqual:NSRangeException];
    }
    return NO;
}

int main(void) {
    srandom(1);
    for (int round = 0; round < ROUNDS; round++) @autoreleasepool {
            NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSet];
            NSMutableArray *model = [NSMutableArray array];
            for (int i = 0; i < SIZE; i++) @autoreleasepool {
                    [set addObject:member(i)];
                    [model addObject:member(i)];
                }
            change(set, model);
            CHECK([set.array isEqual:model]);
        }
    @autoreleasepool {
        NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSetWithObject:@1];
        NSOrderedSet *copy = set.copy;
        [set addObject:@2];
        CHECK(copy.count == 1 && ![copy isKindOfClass:NSMutableOrderedSet.class]);
        CHECK(is_out_of_range(^{
            [copy objectAtIndex:1];
        }));
        CHECK(is_out_of_range(^{
            [set removeObjectAtIndex:2];
        }));
        CHECK(is_out_of_range(^{
            [set insertObject:@3 atIndex:3];
        }));
    }
}

// A network of friends, held in collections of numbers: it finds distances, groups, mutual friends and influence.
// An operation is one person.
#import "program.h"

enum { friends_made = 4, ranking_rounds = 3 };
typedef NSDictionary<NSNumber *, NSSet<NSNumber *> *> Friendships;

static Friendships *make_friends(long count) {
    NSMutableDictionary<NSNumber *, NSMutableSet *> *friends = [NSMutableDictionary dictionary];
    unsigned long state = 5;
    friends[@0] = [NSMutableSet set];
    for (long person = 1; person < count; person++) {
        friends[@(person)] = [NSMutableSet set];
        for (int i = 0; i < friends_made; i++) {
            NSNumber *other = @(next_random(&state) % (unsigned long)person);
            [friends[@(person)] addObject:other];
            [friends[other] addObject:@(person)];
        }
    }
    return friends;
}

static NSDictionary<NSNumber *, NSNumber *> *distances_from(NSNumber *start, Friendships *friends) {
    NSMutableDictionary<NSNumber *, NSNumber *> *distances = [@{start : @0} mutableCopy];
    NSMutableArray<NSNumber *> *queue = [NSMutableArray arrayWithObject:start];
    while (queue.count > 0) {
        NSNumber *person = queue.firstObject;
        [queue removeObjectAtIndex:0];
        for (NSNumber *friend in friends[person]) {
            if (distances[friend]) continue;
            distances[friend] = @(distances[person].intValue + 1);
            [queue addObject:friend];
        }
    }
    return distances;
}

static NSUInteger count_mutual_friends(Friendships *friends) {
    __block NSUInteger total = 0;
    [friends enumerateKeysAndObjectsUsingBlock:^(NSNumber *person, NSSet<NSNumber *> *circle, BOOL *stop) {
        for (NSNumber *friend in circle) {
            if ([friend compare:person] != NSOrderedAscending) continue;
            NSMutableSet *mutual = [circle mutableCopy];
            [mutual intersectSet:friends[friend]];
            total += mutual.count;
        }
    }];
    return total;
}

static NSArray<NSNumber *> *influence(Friendships *friends) {
    NSUInteger count = friends.count;
    NSMutableArray<NSNumber *> *ranks = [NSMutableArray array];
    for (NSUInteger i = 0; i < count; i++) [ranks addObject:@1.0];
    for (int round = 0; round < ranking_rounds; round++) {
        NSArray<NSNumber *> *before = [ranks copy];
        for (NSUInteger person = 0; person < count; person++) {
            double received = 0;
            for (NSNumber *friend in friends[@(person)])
                received += before[friend.unsignedIntegerValue].doubleValue / (double)friends[friend].count;
            ranks[person] = @(0.15 + 0.85 * received);
        }
    }
    return ranks;
}

static void summarise(NSArray<NSNumber *> *ranks, Friendships *friends) {
    NSCountedSet *degrees = [NSCountedSet set];
    for (NSSet *circle in friends.allValues) [degrees addObject:@(circle.count)];
    REQUIRE([degrees countForObject:@(friends_made)] > friends.count / 10);
    NSIndexSet *leaders = [ranks indexesOfObjectsPassingTest:^BOOL(NSNumber *rank, NSUInteger index, BOOL *stop) {
        return rank.doubleValue > 2;
    }];
    NSArray<NSNumber *> *sorted = [ranks sortedArrayUsingSelector:@selector(compare:)];
    REQUIRE([[ranks objectsAtIndexes:leaders] containsObject:sorted.lastObject]);
    double total = 0;
    for (NSNumber *rank in sorted.reverseObjectEnumerator) total += rank.doubleValue;
    REQUIRE(fabs(total - (double)ranks.count) < 0.01);
}

CASE(network, 10000) {
    __block Friendships *friends;
    __block NSArray<NSNumber *> *ranks;
    step("build", ^{
        friends = make_friends(n);
    });
    step("distances", ^{
        for (NSNumber *start in @[ @0, @(n - 1) ]) REQUIRE((long)distances_from(start, friends).count == n);
    });
    step("mutual friends", ^{
        // Each triangle is seen from its three sides.
        NSUInteger total = count_mutual_friends(friends);
        REQUIRE(total > 0 && total % 3 == 0);
    });
    step("influence", ^{
        ranks = influence(friends);
    });
    step("summary", ^{
        summarise(ranks, friends);
    });
}

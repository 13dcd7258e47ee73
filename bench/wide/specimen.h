// A class of ordinary size for the reflection cases to ask about.
#pragma once
#import "../support/harness.h"
#import "../support/root.h"
#include <stdlib.h>

@protocol Named
@property(nonatomic, assign) id name;
- (long)rank;
@end

@protocol Ranked <Named>
- (double)scoreAt:(int)index weight:(double)weight;
@end

@interface Specimen : Leaf <Ranked> {
    id _name, _owner, _notes;
    long _width, _height, _depth;
    double _mass, _price;
}
@property(nonatomic, assign) id name, owner, notes;
@property(nonatomic) long width, height, depth;
@property(nonatomic) double mass, price;
@end

@interface Subspecimen : Specimen
@end

// A case that calls its file's prepare(), then evaluates an expression that must be true; `i` counts the calls.
#define CALL_CASE(name, count, expression)                                                                             \
    CASE(name, count) {                                                                                                \
        prepare();                                                                                                     \
        start_clock();                                                                                                 \
        for (long i = 0; i < n; i++) REQUIRE(expression);                                                              \
    }

// Counts for calls that read a field, and for those that search or allocate.
enum { quick = 1000000, slow = 100000 };

static inline bool freed(void *list) {
    bool present = list;
    free(list);
    return present;
}

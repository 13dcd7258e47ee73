// Key-value coding of ivars of each ownership, and observation of awkward values and lives.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"
#import "outcomes.h"
#import "raises.h"

typedef struct {
    float trim;
    long keel;
} Hull;

@interface Boat : NSObject {
  @public
    __weak id _owner;
    __unsafe_unretained id _harbour;
    id _cargo;
}
@property(nonatomic) NSRect berth;
@property(nonatomic) Hull hull;
@property(nonatomic) Boat *tender;
@property(nonatomic) int crew;
@end
@implementation Boat
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return YES;
}
@end

@interface Lookout : NSObject
@end
@implementation Lookout
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(Boat *)boat
                        change:(NSDictionary *)change
                       context:(void *)tag {
    if ([path isEqual:@"crew"] && boat.crew == 1) boat.crew = 2;
    note("%s", path.UTF8String);
    CHECK(change[NSKeyValueChangeNewKey]);
}
@end

static void ivars_keep_their_ownership(void) {
    Boat *boat = [Boat new];
    deaths = 0;
    @autoreleasepool {
        Cat *cat = [Cat new];
        [boat setValuesForKeysWithDictionary:@{@"owner" : cat, @"harbour" : cat, @"cargo" : [Cat new]}];
        CHECK(boat->_owner == cat && [boat valueForKey:@"owner"] == cat && [boat valueForKey:@"harbour"] == cat);
    }
    CHECK(deaths == 1 && ![boat valueForKey:@"owner"]);
    [boat setValuesForKeysWithDictionary:@{@"cargo" : NSNull.null}];
    CHECK(deaths == 2 && !boat->_cargo);
    CHECK_RAISES(NSUndefinedKeyException, "not key value coding-compliant for the key mast",
                 [boat valueForKey:@"mast"]);
    CHECK_RAISES(NSUndefinedKeyException, "for the key mast", [boat setValue:@1 forKey:@"mast"]);
}

static void collections_have_operators(void) {
    NSArray *rows = @[ @{@"depth" : @4}, @{}, @{@"depth" : @2} ];
    CHECK_OBJECT([rows valueForKeyPath:@"@min.depth"], @2);
    CHECK_OBJECT([rows valueForKeyPath:@"@unionOfObjects.depth"], @[ @4, @2 ]);
    CHECK_OBJECT([rows valueForKeyPath:@"@lastObject.depth"], @2);
    CHECK_OBJECT([(@[ @[ @1, @2 ], @[] ]) valueForKeyPath:@"@unionOfObjects.@count"], @[ @2, @0 ]);
}

static void observation(void) {
    Lookout *lookout = [Lookout new];
    Boat *tender = [Boat new];
    @autoreleasepool {
        Boat *boat = [Boat new];
        boat.tender = tender;
        for (NSString *path in @[ @"berth", @"hull", @"crew", @"tender.crew" ])
            [boat addObserver:lookout forKeyPath:path options:NSKeyValueObservingOptionNew context:NULL];
        boat.berth = NSMakeRect(1, 2, 3, 4);
        boat.hull = (Hull){0.5F, 7};
        CHECK(boat.berth.size.height == 4 && boat.hull.trim == 0.5F && boat.hull.keel == 7);
        [boat didChangeValueForKey:@"crew"];
        boat.crew = 1;
        tender.crew = 5;
        CHECK_NOTES("berth hull crew crew tender.crew");
    }
    // The boat has gone with its observers in place.
    tender.crew = 6;
    CHECK_NOTES("");
}

int main(void) {
    @autoreleasepool {
        ivars_keep_their_ownership();
        collections_have_operators();
        observation();
    }
}

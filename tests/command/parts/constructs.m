// Uses each construct that makes clang insert a call. The tests of explain find lines by their text.
#import <Foundation/Foundation.h>
#include <objc/objc-sync.h>

void use(id object);
int choose(void);

typedef struct {
    id first;
    __weak id second;
} Pair;

typedef struct {
    long numbers[4];
} Wide;

@interface Cat : NSObject
@property(nonatomic, strong) id toy;
@property(weak) id owner;
@property(copy) void (^done)(void);
@property Wide wide;
+ (instancetype)make;
@end

id shared;

@implementation Cat {
    id _bowl;
}

+ (instancetype)make {
    return [self new];
}

- (void)feed:(id)food error:(id __autoreleasing *)error {
    _bowl = food;
    if (error) *error = _bowl;
}

- (void)dealloc {
    use(_bowl);
} // end of dealloc
@end

static void share(id object) { shared = object; }

void qualifiers(void) {
    @autoreleasepool {
        Cat *cat = [Cat make];
        __weak id observer = cat;
        __unsafe_unretained id bare = cat;
        use(observer);
        use(bare);
        [Cat make];
        share(cat);
    } // end of pool
}

void redundant(void) {
    id original = [Cat new];
    id alias = original;
    use(alias);
} // end of redundant

void blocks(Cat *cat) {
    __block id latest = nil;
    __weak id weakCat = cat;
    cat.done = ^{
        latest = cat;
        use(weakCat);
    };
}

void structures(Pair *from) {
    Pair pair = *from;
    use(pair.first);
} // end of structures

void statements(id<NSFastEnumeration> collection, id lock) {
    for (id element in collection) use(element);
    @synchronized(lock) {
        use(nil);
    } // end of lock
    switch (choose()) {
    case 1: shared = lock; break;
    case 2: shared = nil; break;
    default: @throw lock;
    }
    @try {
        use(collection);
    } @catch (Cat *caught) {
        shared = caught;
    } @finally {
        shared = collection;
    }
    objc_sync_enter(lock);
}

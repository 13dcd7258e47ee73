// The accessors that the compiler synthesises without ARC, alone and against other threads.
#import "cat.h"
#import "threads.h"
#import <objc/objc-accessors.h>
#include <stdatomic.h>

typedef struct {
    long values[7];
} Row;

@interface Box : NSObject
@property(atomic, retain) id shared;
@property(nonatomic, retain) id own;
@property(atomic, copy) NSString *sharedText;
@property(nonatomic, copy) NSString *ownText;
@property(atomic, copy) int (^action)(void);
@property(atomic) Row row;
@end
@implementation Box
- (void)dealloc {
    self.shared = self.own = self.sharedText = self.ownText = nil;
    self.action = nil;
    [super dealloc];
}
@end

// Uses the property that holds it whenever it is retained, copied or destroyed.
@interface Meddler : NSObject
@property(assign) Box *box;
@end
@implementation Meddler
- (id)copyWithZone:(NSZone *)zone {
    return (void)_box.sharedText, [self retain];
}
- (id)retain {
    return _box.row = _box.row, [super retain];
}
- (void)dealloc {
    _box.shared = nil;
    [super dealloc];
}
@end

static void check_ownership(Box *box) {
    Cat *cat = [Cat new];
    box.shared = box.own = cat;
    [cat release];
    box.own = box.own;
    CHECK(COUNT(cat) == 2 && PENDING() == 0);
    @autoreleasepool {
        // An atomic getter's result outlives the next store.
        CHECK(box.shared == cat);
        box.shared = box.own = nil;
        CHECK_EQUAL(deaths, 0);
    }
    CHECK_EQUAL(deaths, 1);

    @autoreleasepool {
        NSMutableString *text = [NSMutableString stringWithString:@"before"];
        box.sharedText = box.ownText = text;
        ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable([Box class], "_own"));
        objc_setProperty(box, NULL, offset, @"literal", YES, 2);
        [box.own appendString:@"!"];
        [text setString:@"after"];
        CHECK([box.sharedText isEqual:@"before"] && [box.ownText isEqual:@"before"]);
        CHECK([objc_getProperty(box, NULL, offset, NO) isEqual:@"literal!"]);
        box.action = ^{
            return (int)text.length;
        };
    }
    @autoreleasepool {
        CHECK_EQUAL(box.action(), 5);
        Meddler *meddler = [[Meddler new] autorelease];
        meddler.box = box;
        box.shared = box.sharedText = (id)meddler;
        CHECK(box.shared == meddler);
        box.shared = box.sharedText = nil;
    }
}

static void race(Box *box, long mine) {
    for (int round = 0; round < 3000; round++) {
        @autoreleasepool {
            box.shared = [NSString stringWithUTF8String:"alive"];
            CHECK_EQUAL([box.shared length], 5);
        }
        box.row = (Row){{mine, mine, mine, mine, mine, mine, mine}};
        Row row = box.row;
        CHECK_EQUAL(row.values[0], row.values[6]);
    }
}

int main(void) {
    Box *box = [Box new];
    check_ownership(box);
    static atomic_long serial;
    on_threads(4, ^{
        race(box, serial++);
    });
    [box release];
}

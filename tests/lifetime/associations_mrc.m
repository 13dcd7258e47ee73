// Associated objects, under each policy and on each kind of owner.
#import "cat.h"

static char keys[200];

// Its death gives the dying owner another association.
@interface Clinger : Cat
@property(assign) id owner;
@end
@implementation Clinger
- (void)dealloc {
    Cat *last = [Cat new];
    objc_setAssociatedObject(_owner, keys + 1, last, OBJC_ASSOCIATION_RETAIN);
    [last release];
    [super dealloc];
}
@end

static void check_policies(id owner) {
    NSMutableString *text = [[NSMutableString alloc] initWithString:@"before"];
    const objc_AssociationPolicy policies[] = {OBJC_ASSOCIATION_ASSIGN, OBJC_ASSOCIATION_RETAIN_NONATOMIC,
                                               OBJC_ASSOCIATION_RETAIN, OBJC_ASSOCIATION_COPY_NONATOMIC,
                                               OBJC_ASSOCIATION_COPY};
    CHECK(!objc_getAssociatedObject(owner, keys));
    for (int i = 0; i < 5; i++) objc_setAssociatedObject(owner, keys + i, text, policies[i]);
    [text setString:@"after"];
    CHECK_EQUAL(COUNT(text), 3);
    @autoreleasepool {
        for (int i = 0; i < 5; i++)
            CHECK_TEXT([objc_getAssociatedObject(owner, keys + i) UTF8String], i < 3 ? "after" : "before");
    }

    // The old value is let go under the policy that it was stored with.
    objc_setAssociatedObject(owner, keys, text, OBJC_ASSOCIATION_RETAIN);
    CHECK_EQUAL(COUNT(text), 4);
    objc_setAssociatedObject(owner, keys + 1, text, OBJC_ASSOCIATION_ASSIGN);
    objc_setAssociatedObject(owner, keys + 2, nil, OBJC_ASSOCIATION_ASSIGN);
    CHECK(COUNT(text) == 2 && !objc_getAssociatedObject(owner, keys + 2));
    objc_setAssociatedObject(owner, NULL, text, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK(objc_getAssociatedObject(owner, NULL) == text);
    objc_removeAssociatedObjects(owner);
    CHECK(COUNT(text) == 1 && !objc_getAssociatedObject(owner, keys + 1) && !objc_getAssociatedObject(owner, keys + 4));
    [text release];
}

static void check_against_model(void) {
    Cat *owner = [Cat new];
    id model[sizeof keys] = {nil};
    int made = 1;
    deaths = 0;
    for (int round = 0; round < 5000; round++) {
        size_t limit = round < 1000 ? 3 : sizeof keys, key = (size_t)random() % limit, other = (size_t)random() % limit;
        model[key] = random() % 3 ? (made++, [Cat new]) : nil;
        objc_setAssociatedObject(owner, keys + key, model[key], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [model[key] release];
        CHECK(objc_getAssociatedObject(owner, keys + other) == model[other]);
    }
    [owner release];
    CHECK_EQUAL(deaths, made);
}

int main(void) {
    int captured = 1;
    id block = [^{
        return captured;
    } copy];
    id owners[] = {
        [Cat new],
        [Cat class],
        @"tiny",
        @"a longer literal",
        block,
        ^{
        },
        (id) @protocol(NSObject)
    };
    for (size_t i = 0; i < sizeof owners / sizeof *owners; i++) check_policies(owners[i]);

    Cat *cat = owners[0];
    objc_setAssociatedObject(nil, keys, nil, OBJC_ASSOCIATION_RETAIN);
    objc_removeAssociatedObjects(nil);
    CHECK(!objc_getAssociatedObject(nil, keys));
    objc_setAssociatedObject(block, keys, cat, OBJC_ASSOCIATION_RETAIN);
    [block release];
    CHECK_EQUAL(COUNT(cat), 1);

    Clinger *clinger = [Clinger new];
    clinger.owner = cat;
    objc_setAssociatedObject(cat, keys, clinger, OBJC_ASSOCIATION_RETAIN);
    [clinger release];
    [cat release];
    CHECK_EQUAL(deaths, 3);

    check_against_model();
}

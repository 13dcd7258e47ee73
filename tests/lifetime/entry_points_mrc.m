// Each entry point of clang's ARC specification, called by hand.
#import "cat.h"

static void check_strong(void) {
    Cat *cat = [Cat new];
    CHECK(objc_retain(cat) == cat && COUNT(cat) == 2);
    objc_release(cat);
    @autoreleasepool {
        CHECK(objc_retainAutorelease(cat) == cat && objc_autorelease(objc_retain(cat)) == cat);
        CHECK(objc_retainAutoreleaseReturnValue(cat) == cat && objc_autoreleaseReturnValue(objc_retain(cat)) == cat);
        CHECK(COUNT(cat) == 5 && PENDING() == 4);
        // Neither follows the call that returned the object.
        CHECK(objc_unsafeClaimAutoreleasedReturnValue(cat) == cat && COUNT(cat) == 5);
        CHECK(objc_retainAutoreleasedReturnValue(cat) == cat && COUNT(cat) == 6 && PENDING() == 4);
    }
    objc_release(cat);

    id variable = cat;
    objc_storeStrong(&variable, cat);
    CHECK(COUNT(cat) == 1 && deaths == 0);
    objc_storeStrong(&variable, nil);
    CHECK(!variable && deaths == 1);
}

static void check_weak(void) {
    Cat *cat = [Cat new], *other = [Cat new];
    id first = (id)0x5a5a5a58, copied = first, moved = first;
    CHECK(objc_initWeak(&first, cat) == cat);
    objc_copyWeak(&copied, &first);
    objc_moveWeak(&moved, &copied);
    objc_destroyWeak(&copied);
    CHECK(objc_storeWeak(&first, other) == other && COUNT(cat) == 1 && COUNT(other) == 1);
    CHECK(objc_loadWeakRetained(&moved) == cat && COUNT(cat) == 2);
    objc_release(cat), objc_release(cat);
    CHECK(!objc_loadWeakRetained(&moved) && !objc_loadWeak(&moved));
    objc_copyWeak(&copied, &moved);
    CHECK(!objc_loadWeakRetained(&copied));
    CHECK(objc_storeWeakOrNil(&moved, other) == other && objc_storeWeak(&moved, nil) == nil && !objc_loadWeak(&moved));
    objc_release(other);
    objc_destroyWeak(&first), objc_destroyWeak(&copied), objc_destroyWeak(&moved);
}

static void check_uncounted(id object) {
    id strong = nil, weak;
    CHECK(objc_initWeak(&weak, object) == object);
    @autoreleasepool {
        CHECK(objc_retain(object) == object && objc_autorelease(object) == object);
        CHECK(objc_retainAutorelease(object) == object && objc_retainAutoreleaseReturnValue(object) == object);
        CHECK(objc_autoreleaseReturnValue(object) == object && objc_retainAutoreleasedReturnValue(object) == object);
        CHECK(objc_unsafeClaimAutoreleasedReturnValue(object) == object);
    }
    objc_storeStrong(&strong, object);
    objc_storeStrong(&strong, nil);
    for (int i = 0; i < 10; i++) objc_release(object), objc_release_fast_np(object);
    CHECK(objc_loadWeakRetained(&weak) == object && (!object || COUNT(object) > 1000000));
    objc_destroyWeak(&weak);
}

int main(void) {
    check_strong();
    check_weak();
    id uncounted[] = {
        nil,
        @"tiny",
        @"a longer literal",
        [Cat class],
        object_getClass([Cat class]),
        (id) @protocol(NSObject),
        ^{
        }
    };
    for (size_t i = 0; i < sizeof uncounted / sizeof *uncounted; i++) check_uncounted(uncounted[i]);

    Cat *popular = [Cat new];
    for (int i = 0; i < 300000; i++) objc_retain(popular);
    CHECK_EQUAL(COUNT(popular), 300001);
    for (int i = 0; i <= 300000; i++) objc_release(popular);
    CHECK_EQUAL(deaths, 4);
}

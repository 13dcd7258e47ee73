// Instances in the caller's memory, with extra bytes, and copied.
// test: with parts/holder.m
#import "cat.h"
#import "parts/holder.h"

static void check_placement(void *bytes) {
    Holder *holder = objc_constructInstance([Holder class], bytes);
    CHECK(holder == bytes && object_getClass(holder) == [Holder class] && COUNT(holder) == 1);
    Cat *cat = [Cat new];
    holder.strong = cat;
    objc_setAssociatedObject(holder, bytes, cat, OBJC_ASSOCIATION_RETAIN);
    id weak;
    objc_initWeak(&weak, holder);
    CHECK(objc_loadWeakRetained(&weak) == holder && COUNT(holder) == 2);
    [holder release];

    CHECK(objc_destructInstance(holder) == bytes && COUNT(cat) == 1 && !objc_loadWeakRetained(&weak));
    objc_destroyWeak(&weak);
    [cat release];
}

static void check_extra_bytes(size_t extra) {
    Cat *cat = class_createInstance([Cat class], extra);
    char *bytes = object_getIndexedIvars(cat);
    CHECK(bytes == (char *)cat + class_getInstanceSize([Cat class]) && (uintptr_t)cat % 16 == 0);
    for (size_t i = 0; i < extra; i++) CHECK(!bytes[i]);
    memset(bytes, 7, extra);
    Cat *copy = object_copy(cat, extra);
    CHECK(copy != cat && COUNT(copy) == 1 && memcmp(object_getIndexedIvars(copy), bytes, extra) == 0);
    CHECK(!object_dispose(copy));
    [cat release];
}

static void check_copy(void) {
    Holder *holder = [Holder new];
    Cat *kept = [Cat new], *watched = [Cat new];
    holder.strong = kept, holder.weak = watched, holder.unretained = watched, holder.number = 5;
    Holder *copy = object_copy(holder, 0);
    CHECK(COUNT(kept) == 3 && COUNT(watched) == 1 && copy.number == 5);
    [holder release];
    @autoreleasepool {
        CHECK(copy.strong == kept && copy.weak == watched);
    }
    [watched release];
    CHECK(!copy.weak);
    [copy release];
    CHECK_EQUAL(COUNT(kept), 1);
    [kept release];
}

int main(void) {
    // The words around the instance are not the runtime's to touch.
    struct {
        long before[2], bytes[8], after;
    } frame = {.before = {-1, -1}, .after = -1};
    for (int round = 0; round < 2; round++) {
        memset(frame.bytes, 0, sizeof frame.bytes);
        check_placement(frame.bytes);
    }
    CHECK(frame.before[0] == -1 && frame.before[1] == -1 && frame.after == -1);
    void *bytes = calloc(1, class_getInstanceSize([Holder class]));
    check_placement(bytes);
    free(bytes);

    for (size_t extra = 0; extra < 100000; extra += extra / 8 + 1) check_extra_bytes(extra);
    CHECK(!class_createInstance([Cat class], SIZE_MAX) && !class_createInstance([Cat class], SIZE_MAX - 16));
    check_copy();
}

// Objects with monitors, associations and weak references.
#import "../support/objects.h"
#include <stdlib.h>

static char keys[16];

CASE(short_lived_monitor, 20000) {
    for (long i = 0; i < n; i++) {
        Leaf *leaf = [[Leaf alloc] init];
        @synchronized(leaf) {
            KEEP(leaf);
        }
    }
}

CASE(short_lived_association, 20000) {
    deaths = 0;
    for (long i = 0; i < n; i++)
        objc_setAssociatedObject([[Leaf alloc] init], keys, [[Counted alloc] init], OBJC_ASSOCIATION_RETAIN);
    REQUIRE(deaths == n);
}

SCALED_CASE(many_associated_objects, 3000) {
    __strong id *leaves = new_array(n);
    Leaf *value = [Leaf new];
    for (long i = 0; i < n; i++) {
        leaves[i] = [[Leaf alloc] init];
        objc_setAssociatedObject(leaves[i], keys, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    }
    for (long i = 0; i < n; i++) REQUIRE(objc_getAssociatedObject(leaves[i], keys) == value);
    drop_array(leaves, n);
}

// One object with n keys.
SCALED_CASE(many_association_keys, 1000) {
    Leaf *leaf = [Leaf new], *value = [Leaf new];
    char *many = allocate(n, 1);
    for (long i = 0; i < n; i++) objc_setAssociatedObject(leaf, many + i, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    for (long i = 0; i < n; i++) REQUIRE(objc_getAssociatedObject(leaf, many + i) == value);
    objc_removeAssociatedObjects(leaf);
    free(many);
}

CASE(class_association, 200000) {
    Leaf *value = [Leaf new];
    for (unsigned k = 0; k < sizeof keys; k++)
        objc_setAssociatedObject([Thing class], keys + k, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    for (long i = 0; i < n; i++) REQUIRE(objc_getAssociatedObject([Thing class], keys + (i & 15)) == value);
}

CASE(class_monitor, 300000) {
    Class cls = [Thing class];
    for (long i = 0; i < n; i++) @synchronized(cls) {
            KEEP(cls);
        }
}

// The death of an object that n weak variables refer to, and a load of each afterwards.
SCALED_CASE(weak_fan_in_death, 10000) {
    __weak id *slots = (__weak id *)allocate(n, sizeof(id));
    {
        HELD Leaf *leaf = [Leaf new];
        for (long i = 0; i < n; i++) slots[i] = leaf;
    }
    for (long i = 0; i < n; i++) REQUIRE(!slots[i]);
    for (long i = 0; i < n; i++) slots[i] = nil;
    free((void *)slots);
}

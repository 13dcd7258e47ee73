// Strong references, pools, properties, weak references and associations, on one thread.
#import "../support/objects.h"
#include <stdlib.h>

CASE(retain_release, 2000000) {
    common = [Thing new];
    retain_common(n);
}

CASE(alloc_release, 500000) {
    for (long i = 0; i < n; i++) KEEP([[Leaf alloc] init]);
}

CASE(returned_object, 300000) {
    @autoreleasepool {
        for (long i = 0; i < n; i++) KEEP([Thing thing]);
    }
}

CASE(pool_empty, 1000000) {
    for (long i = 0; i < n; i++) @autoreleasepool {
            KEEP([Leaf class]);
        }
}

static NOINLINE void pass_out(id object, __autoreleasing id *out) { *out = object; }

CASE(pool_autorelease, 1000000) {
    Leaf *leaves[2] = {[Leaf new], [Leaf new]};
    for (long i = 0; i < n; i += 1000) @autoreleasepool {
            for (int j = 0; j < 1000; j++) {
                __autoreleasing id out;
                pass_out(leaves[j & 1], &out);
                KEEP(out);
            }
        }
}

CASE(property_strong, 500000) {
    Thing *thing = [Thing new];
    Leaf *leaves[2] = {[Leaf new], [Leaf new]};
    for (long i = 0; i < n; i++) {
        thing.plain = leaves[i & 1];
        KEEP(thing.plain);
    }
}

CASE(property_atomic, 300000) {
    Thing *thing = [Thing new];
    Leaf *leaves[2] = {[Leaf new], [Leaf new]};
    @autoreleasepool {
        for (long i = 0; i < n; i++) {
            thing.guarded = leaves[i & 1];
            KEEP(thing.guarded);
        }
    }
}

CASE(property_copy, 500000) {
    Thing *thing = [Thing new];
    Leaf *leaves[2] = {[Leaf new], [Leaf new]};
    for (long i = 0; i < n; i++) thing.copied = leaves[i & 1];
}

CASE(weak_load, 500000) { load_own_weak(n); }

CASE(weak_store, 200000) {
    Thing *thing = [Thing new];
    Leaf *leaves[2] = {[Leaf new], [Leaf new]};
    for (long i = 0; i < n; i++) thing.delegate = leaves[i & 1];
}

CASE(weak_lifecycle, 200000) {
    Thing *thing = [Thing new];
    for (long i = 0; i < n; i++) {
        HELD Leaf *leaf = [[Leaf alloc] init];
        thing.delegate = leaf;
    }
    REQUIRE(thing.delegate == nil);
}

// Many weak references to one object, each destroyed while it lives.
CASE(weak_fan_in, 20000) {
    enum { fan = 10000 };
    Leaf *leaf = [Leaf new];
    __weak id *slots = (__weak id *)allocate(fan, sizeof(id));
    for (long i = 0; i < n; i += fan) {
        for (int j = 0; j < fan; j++) slots[j] = leaf;
        for (int j = 0; j < fan; j++) slots[j] = nil;
    }
    free((void *)slots);
}

CASE(associated, 200000) {
    static char key;
    Thing *thing = [Thing new];
    Leaf *leaves[2] = {[Leaf new], [Leaf new]};
    @autoreleasepool {
        for (long i = 0; i < n; i++) {
            objc_setAssociatedObject(thing, &key, leaves[i & 1], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
            KEEP(objc_getAssociatedObject(thing, &key));
        }
    }
}

// An operation is one node.
CASE(tree, 2 * tree_nodes) {
    for (long i = 0; i < n; i += tree_nodes) @autoreleasepool {
            REQUIRE([[Node treeOfDepth:tree_depth linked:NO] size] == tree_nodes);
        }
}

CASE(tree_weak_parent, tree_nodes) { build_linked_trees(n); }

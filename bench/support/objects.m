#import "objects.h"
#include <stdlib.h>

@implementation Thing
+ (instancetype)thing {
    return [[self alloc] init];
}
- (long)value {
    return 1;
}
@end

atomic_long deaths;

@implementation Counted
- (void)dealloc {
    atomic_fetch_add_explicit(&deaths, 1, memory_order_relaxed);
}
@end

@implementation Node
+ (Node *)treeOfDepth:(int)depth linked:(BOOL)linked {
    Node *node = [[Node alloc] init];
    if (depth > 0) {
        node.left = [self treeOfDepth:depth - 1 linked:linked];
        node.right = [self treeOfDepth:depth - 1 linked:linked];
        if (linked) node.left.parent = node.right.parent = node;
    }
    return node;
}
- (long)size {
    return 1 + [self.left size] + [self.right size];
}
- (long)linkedSize {
    return (self.parent != nil) + [self.left linkedSize] + [self.right linkedSize];
}
@end

void build_linked_trees(long n) {
    for (long i = 0; i < n; i += tree_nodes) @autoreleasepool {
            HELD Node *top = [Node treeOfDepth:tree_depth linked:YES];
            REQUIRE([top linkedSize] == tree_nodes - 1);
        }
}

void load_own_weak(long n) {
    HELD Leaf *leaf = [Leaf new];
    __weak Leaf *weak = leaf;
    for (long i = 0; i < n; i++) KEEP(weak);
    REQUIRE(weak == leaf);
}

Thing *common;
__weak Thing *weak_common;

void retain_common(long n) {
    void *object = (__bridge void *)common;
    for (long i = 0; i < n; i++) {
        raw_retain(object);
        raw_release(object);
    }
}

void load_common_weak(long n) {
    for (long i = 0; i < n; i++) KEEP(weak_common);
}

__strong id *new_array(long count) { return (__strong id *)allocate(count, sizeof(id)); }

void drop_array(__strong id *array, long count) {
    for (long i = 0; i < count; i++) array[i] = nil;
    free((void *)array);
}

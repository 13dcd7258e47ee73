// A hierarchy of views that is laid out again after each change. Subclasses inherit the accessors.
#include "../workload.h"
#import "Stacks.h"

enum { FAN_OUT = 5, DEPTH = 4, LEAVES = 625 };

static View *leaves[LEAVES];
static int leaf_count;

static View *build(int depth) {
    if (!depth) return leaves[leaf_count++] = [View new];
    // NOLINTNEXTLINE(bugprone-branch-clone): the check cannot tell two classes apart
    Class kind = depth % 2 ? Row.class : Column.class;
    View *stack = [kind new];
    for (int index = 0; index < FAN_OUT; index++) [stack addSubview:build(depth - 1)];
    return stack;
}

int main(int argc, char **argv) {
    View *root = build(DEPTH);
    long total = 0;
    for (long round = rounds_from(argc, argv) * 1000; round > 0; round--) {
        @autoreleasepool {
            View *leaf = leaves[random_below(LEAVES)];
            leaf.width = random_below(50);
            leaf.height = random_below(20);
            [leaf invalidate];
            [root layOutIfNeeded];
            total += [leaf screenX] + root.height;
        }
    }
    printf("%ld\n", total);
}

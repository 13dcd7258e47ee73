// An AVL tree: recursive insertion, and searches that follow pointers.
#include "../workload.h"
#import "Tree.h"

int main(int argc, char **argv) {
    long found = 0;
    for (long round = rounds_from(argc, argv); round > 0; round--) {
        @autoreleasepool {
            Tree *tree = [Tree new];
            for (int index = 0; index < 1000; index++) [tree insert:random_below(4000)];
            for (int index = 0; index < 4000; index++) found += [tree contains:random_below(4000)];
            found += tree.root.height;
        }
    }
    printf("%ld\n", found);
}

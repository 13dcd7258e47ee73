// A hash table that evicts its least recently used entry, with weak links back along its list.
#include "../workload.h"
#import "Cache.h"

int main(int argc, char **argv) {
    Cache *cache = [Cache new];
    cache.capacity = 512;
    long total = 0;
    for (long round = rounds_from(argc, argv); round > 0; round--) {
        @autoreleasepool {
            for (int count = 0; count < 5000; count++) {
                int key = random_below(800);
                Entry *entry = [cache entryFor:key];
                if (entry)
                    total += entry.value;
                else
                    [cache store:count under:key];
            }
        }
    }
    printf("%ld\n", total);
}

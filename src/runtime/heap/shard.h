// A shard is an independent part of the heap: some chunks, lists of their slabs, and one lock. Threads are spread over
// the shards, and come here only in batches. Nothing is called under a shard's lock but the kernel.
#pragma once
#include "heap/slot.h"

typedef struct HfShard HfShard;

// Counts the thread as a user of the shard that has the fewest.
HfShard *hf_shard_join(void);
void hf_shard_leave(HfShard *shard);

// Cuts between `least` and `most` slots, and returns how many. They may be fewer if the system has no more memory, or
// while heap/malloc_gaps.h has a better place for objects.
size_t hf_shard_take(HfShard *shard, size_t granules, id *slots, size_t least, size_t most);

// Returns each slot to the shard that it came from. Overwrites the array.
void hf_shards_give(size_t granules, id *slots, size_t count);

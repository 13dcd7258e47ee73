// Sets up GSIMap.h for a dictionary or a set of objects.
#pragma once
#include "values.h"

#define GSI_MAP_HASH(map, key) hf_hash((key).obj)
#define GSI_MAP_EQUAL(map, left, right) hf_equal((left).obj, (right).obj)
#define GSI_MAP_RELEASE_KEY(map, key) RELEASE((key).obj)

// Most collections are small, and then need no memory but the object's own.
#define GSI_MAP_INLINE_NODES 4

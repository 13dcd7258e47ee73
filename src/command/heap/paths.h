// The path from a root to a node, as JSON: an object with "root", "path", "steps", "class" and "address".
#pragma once
#include "census.h"
#include "common/json.h"

// `owner` is the last step, which need not be the node's best. Those before it are.
json_t *path_json(const Census *census, NodeIndex node, Owner owner);

// The path of a holding's example, with "count", "bytes" and "longer".
json_t *holding_json(const Census *census, NodeIndex example, Amount amount, size_t longer);

// Sorts an array of objects by a numeric member, the largest first. Of equals, the earlier stays first.
void sort_by_member(json_t *array, const char *key);

// --since: what has grown since a snapshot.
//
// Objects are not matched one by one, since addresses are used again. A snapshot carries a summary of its census, and
// the amounts of each class on each route are compared. That also works across a restart.
#pragma once
#include "census.h"
#include "common/json.h"

// The summary, as docs/heap.md describes it.
json_t *summary_json(const Census *census);

typedef struct {
    const char *path;
    const char *program;
    long long objects, bytes;
    json_t *classes; // by name: an object with "count" and "bytes"
    Map holdings;    // by holding_key: an Amount
} Baseline;

// Fails unless the summary is sound. `path` is the snapshot's.
Baseline baseline_read(const json_t *summary, const char *path);

// Adds "since".
void add_growth(json_t *report, const Census *census, const Baseline *baseline);

// Counts the live nodes by class, and in groups that are held alike.
#pragma once
#include "dominators.h"
#include "inspector/outside/fill.h"

typedef struct {
    size_t count;
    size_t bytes; // their own, and those of the plain memory that only they lead to
} Amount;

// The classes that reports show under one name. Plain memory that no one object owns is a class too.
typedef struct {
    const char *name;
    Amount amount;
    size_t retained;      // the bytes that would be freed with each instance, counted once
    size_t counted_until; // only while that is worked out
} ClassRow;

// A root and the steps from it, without the objects. A path that repeats a step, as one along a list does, has the
// route that it had after the first time.
typedef struct Route {
    const struct Route *parent; // null for a root's
    const char *label;          // of the last step, or the root's name
    uint64_t key;               // a hash of all the labels
    uint32_t number;            // its position in the census
} Route;

// The nodes of one class that have one route.
typedef struct {
    const Route *route;
    ClassRow *row;
    Amount amount;
    size_t longer;     // how many of them have paths that repeat a step
    NodeIndex example; // one with the shortest path
    uint32_t number;   // its position in the census
    Map next;          // how the path goes on, by step and class
} Holding;

typedef struct {
    TargetHeap *heap;
    Owners owners;
    Dominators dominators;
    ClassRow **rows;
    size_t row_count;
    Route **routes; // each after its parent
    size_t route_count;
    Holding **holdings;
    size_t holding_count;
    uint32_t *holding_of; // by live node
    bool *is_longer;      // by live node: its path repeats a step
    size_t *retained;     // by live node: its bytes, and those of all that it dominates
    Amount total;         // the count leaves out plain memory
} Census;

Census census_take(TargetHeap *heap, void (*progress)(const char *stage, size_t nodes));

static inline size_t node_bytes(const Node *node) { return node->size + node->overhead; }
static inline Holding *holding_of(const Census *census, NodeIndex node) {
    return census->holdings[census->holding_of[node]];
}

// These are equal for equal names, in any run. A root's parent is 0.
static inline uint64_t route_key(uint64_t parent, const char *label) { return hash_text(parent, label); }
static inline uint64_t holding_key(uint64_t route, const char *class_name) { return hash_text(~route, class_name); }

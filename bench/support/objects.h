// The objects and workloads that several suites share. They need ARC.
#pragma once
#import "harness.h"
#import "root.h"
#include <stdatomic.h>

@interface Thing : Root
@property(nonatomic, strong) id plain;
@property(atomic, strong) id guarded;
@property(nonatomic, copy) id copied;
@property(nonatomic, weak) id delegate;
+ (instancetype)thing;
- (long)value;
@end

// Adds one to `deaths` when it dies.
@interface Counted : Root
@end
extern atomic_long deaths;

@interface Node : Root
@property(nonatomic, strong) Node *left, *right;
@property(nonatomic, weak) Node *parent;
+ (Node *)treeOfDepth:(int)depth linked:(BOOL)linked;
- (long)size;
- (long)linkedSize;
@end

enum { tree_depth = 15, tree_nodes = (2 << tree_depth) - 1 };

// Builds, walks and drops trees whose nodes refer weakly to their parents. An operation is one node.
Workload build_linked_trees;

// Loads a weak variable of the calling thread's own.
Workload load_own_weak;

// An object for threads to share, and workloads on it.
extern Thing *common;
extern __weak Thing *weak_common;
Workload retain_common, load_common_weak;

// An array of strong references, all nil, and its end.
__strong id *new_array(long count);
void drop_array(__strong id *array, long count);

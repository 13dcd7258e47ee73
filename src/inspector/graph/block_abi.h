// Blocks and __block variables, from clang's Block ABI.
#pragma once

#include <stdint.h>

// The captured variables follow.
typedef struct {
    uintptr_t isa;
    uint32_t flags, reserved;
    uintptr_t invoke, descriptor;
} BlockHeader;

enum { BLOCK_HAS_HELPERS = 1 << 25 };

typedef struct {
    uint64_t reserved, size;
    uintptr_t copy_helper; // only with BLOCK_HAS_HELPERS
} BlockDescriptor;

// The start of the cell that holds a __block variable. On the heap, `forwarding` is the cell's own address.
typedef struct {
    uintptr_t isa, forwarding;
    uint32_t flags, size;
} CellHeader;

// What the top bits of a cell's flags say about the variable.
enum { CELL_LAYOUT_SHIFT = 28, CELL_STRONG = 3, CELL_WEAK = 4, CELL_UNRETAINED = 5 };

// Moving blocks and __block variables to the heap, and freeing them.
#include "base/memory.h"
#include "base/observer.h"
#include "blocks/block.h"
#include "count/count.h"
#include "object/destroy.h"
#include <objc/objc-arc.h>

// A __block variable, as the compiler lays it out. The value follows.
typedef struct Cell {
    Class isa;
    struct Cell *forwarding; // to the heap copy, once there is one
    int flags;
    uint32_t size;
    void (*keep)(struct Cell *to, struct Cell *from); // these two only with HF_BLOCK_HAS_HELPERS
    void (*destroy)(struct Cell *cell);
} Cell;

// What a helper says that a field holds. A cell's own helpers add another bit, and then nothing is to be counted.
enum { FIELD_OBJECT = 3, FIELD_BLOCK = 7, FIELD_CELL = 8 };

enum { LARGEST_ALIGNMENT = 1 << (HF_LOG2_ALIGNMENT_LIMIT - 1) };

// The compiler does not say how a capture must be aligned. One that needs more than a granule is at least as large as
// its alignment, lies at least that far in, and is aligned in the original.
static size_t alignment_of(const void *original, size_t size) {
    size_t alignment = HF_GRANULE;
    while (size >= 4 * alignment && (uintptr_t)original % (2 * alignment) == 0 && alignment < LARGEST_ALIGNMENT)
        alignment *= 2;
    return alignment;
}

HF_INLINE void *move_to_heap(const void *original, size_t size) {
    size_t alignment = alignment_of(original, size);
    Class cls = (Class)&_NSConcreteMallocBlock;
    void *copy = hf_allocate_counted_quickly(hf_size_class(size, alignment), hf_class_flags(cls));
    if (hf_unlikely(!copy) && !(copy = hf_allocate_counted(cls, size, alignment))) hf_out_of_memory(size);
    enum { PIECE = 24 }; // no block or cell is smaller
    if (size > 2 * (size_t)PIECE) return memcpy(copy, original, size);
    memcpy(copy, original, PIECE);
    memcpy((char *)copy + size - PIECE, (const char *)original + size - PIECE, PIECE);
    return copy;
}

static void free_unless_copied(const id *block) {
    if (*block) hf_free_destructed(*block);
}

static HF_NOINLINE void *copy_from_stack(const struct Block_layout *block) {
    struct Block_layout *copy = move_to_heap(block, block->descriptor->size);
    copy->isa = &_NSConcreteMallocBlock;
    copy->flags = block->flags | HF_BLOCK_ON_HEAP;
    hf_report(HF_EVENT_ALLOC, (id)copy, NULL, block->descriptor->size);
    if (block->flags & HF_BLOCK_HAS_HELPERS) {
        id unfinished HF_ON_EXIT(free_unless_copied) = (id)copy; // a C++ copy constructor may throw
        block->descriptor->copy_helper(copy, (void *)block);
        unfinished = nil;
    }
    hf_report(HF_EVENT_BLOCK_COPIED, (id)copy, NULL, 0);
    return copy;
}

HF_INLINE bool is_on_heap(const void *block) {
    return block && ((const struct Block_layout *)block)->flags & HF_BLOCK_ON_HEAP;
}

HF_INLINE void *copy_block(const struct Block_layout *block) {
    if (!block || block->flags & HF_BLOCK_GLOBAL) return (void *)block;
    return is_on_heap(block) ? hf_retain((id)block) : copy_from_stack(block);
}

void *_Block_copy(const void *block) { return copy_block(block); }

// Another library may have replaced _Block_copy, and only a call from outside this file is sure to find that one.
id objc_retainBlock(id block) {
    return hf_unlikely(hf_other_blocks_runtime_is_first) ? hf_block_copy_by_first_runtime(block)
                                                         : copy_block((void *)block);
}

void _Block_release(const void *block) {
    if (is_on_heap(block)) hf_release((id)block);
}

void hf_block_dealloc(id object) {
    const struct Block_layout *block = (const void *)object;
    if (block->flags & HF_BLOCK_HAS_HELPERS) block->descriptor->dispose_helper(object);
    object_dispose(object);
}

bool _Block_tryRetain(const void *block) { return !is_on_heap(block) || _objc_rootTryRetain((id)block); }
bool _Block_isDeallocating(const void *block) { return is_on_heap(block) && _objc_rootIsDeallocating((id)block); }

static void free_cell(Cell *cell) {
    hf_report(HF_EVENT_CELL_FREE, nil, cell, 0);
    HfRecord *record = hf_record_in_header((id)cell);
    if (record) hf_record_detach((id)cell, record);
    hf_heap_free((id)cell, hf_load_relaxed(hf_header((id)cell)) & HF_HEADER_SIZE_CLASS);
}

static void stay_unless_moved(Cell *const *original) {
    if (!*original) return;
    free_cell((*original)->forwarding);
    (*original)->forwarding = *original;
}

static HF_NOINLINE Cell *move_cell(Cell *original) {
    Cell *cell = move_to_heap(original, original->size);
    cell->isa = (Class)&_NSConcreteMallocBlock; // the class that sharing the variable is counted against
    cell->flags = original->flags | HF_BLOCK_ON_HEAP;
    original->forwarding = cell->forwarding = cell;
    // One reference is the block's, and one is for the variable's scope.
    hf_store_relaxed(hf_header((id)cell), hf_load_relaxed(hf_header((id)cell)) + HF_HEADER_ONE);
    hf_report(HF_EVENT_CELL_ALLOC, nil, cell, cell->size);
    if (cell->flags & HF_BLOCK_HAS_HELPERS) {
        Cell *unmoved HF_ON_EXIT(stay_unless_moved) = original; // a C++ copy constructor may throw
        cell->keep(cell, original);
        unmoved = NULL;
    }
    return cell;
}

static Cell *retain_cell(Cell *cell) {
    cell = cell->forwarding;
    if (!(cell->flags & HF_BLOCK_ON_HEAP)) return move_cell(cell);
    hf_header_retain((id)cell);
    return cell;
}

static void release_cell(Cell *cell) {
    cell = cell->forwarding;
    if (!(cell->flags & HF_BLOCK_ON_HEAP)) return;
    hf_announce_release(cell);
    if (!hf_header_release((id)cell)) return;
    hf_announce_acquire(cell);
    if (cell->flags & HF_BLOCK_HAS_HELPERS) cell->destroy(cell);
    free_cell(cell);
}

void _Block_object_assign(void *to, const void *object, int kind) {
    const void **field = (const void **)to;
    if (kind & FIELD_CELL)
        *field = retain_cell((Cell *)object);
    else if (kind == FIELD_OBJECT)
        *field = hf_retain((id)object);
    else if (kind == FIELD_BLOCK)
        *field = _Block_copy(object);
    else
        *field = object;
}

void _Block_object_dispose(const void *object, int kind) {
    if (kind & FIELD_CELL)
        release_cell((Cell *)object);
    else if (kind == FIELD_OBJECT)
        hf_release((id)object);
    else if (kind == FIELD_BLOCK)
        _Block_release(object);
}

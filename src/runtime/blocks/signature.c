// The type encoding that the compiler records for a block.
#include "blocks/block.h"

const char *block_getType_np(const void *block) {
    const struct Block_layout *layout = block;
    if (!layout || !(layout->flags & HF_BLOCK_HAS_SIGNATURE)) return NULL;
    // Without helpers, the signature moves up to where they would be.
    size_t offset = layout->flags & HF_BLOCK_HAS_HELPERS ? offsetof(struct Block_descriptor, encoding)
                                                         : offsetof(struct Block_descriptor, copy_helper);
    return *(const char *const *)(const void *)((const char *)layout->descriptor + offset);
}

const char *_Block_signature(void *block) { return block_getType_np(block); }
bool _Block_has_signature(void *block) { return block_getType_np(block); }

#include "class/layout.h"
#include "heap/heap.h"

enum { WORD = sizeof(void *) };

typedef struct {
    int64_t first, end; // of the bytes that the ivars take, as compiled
    size_t alignment;   // the largest that one of them needs
    int64_t aligned_at; // the compiled offset of that one
} Span;

static size_t lowest_bit(int64_t offset) {
    uint64_t bits = (uint64_t)offset | HF_LARGEST_SLOT_ALIGNMENT;
    return bits & -bits;
}

// The metadata gives only the alignment of an ivar's type. `_Alignas` on the ivar itself shows as padding that the type
// does not explain. `offset` is where the padding would end if the superclass is as the compiler saw it.
static size_t alignment_behind(int64_t padding, size_t declared, int64_t offset) {
    if (padding < WORD || padding < (int64_t)declared) return declared;
    return lowest_bit(offset) > (size_t)padding ? lowest_bit(offset) : HF_LARGEST_SLOT_ALIGNMENT;
}

static Span measure(Class cls, int64_t start, int64_t likely_shift) {
    const HfIvarList *list = cls->info->ivars;
    Span span = {.first = start, .end = start, .alignment = WORD};
    for (int32_t index = 0; list && index < list->count; index++) {
        const struct objc_ivar *ivar = &list->ivars[index];
        if (ivar->log2_alignment >= HF_LOG2_ALIGNMENT_LIMIT)
            hf_fatal("ivar %s of class %s is aligned to more than the limit of %d bytes", ivar->name,
                     hf_class_name(cls), 1 << (HF_LOG2_ALIGNMENT_LIMIT - 1));
        int64_t offset = *ivar->offset;
        size_t alignment =
            alignment_behind(offset - span.end, (size_t)1 << ivar->log2_alignment, offset + likely_shift);
        // An __int128 may be a bit-field, whose offset says nothing, so any other ivar of its alignment is preferred.
        bool wide_integer = ivar->type && (ivar->type[0] == 't' || ivar->type[0] == 'T');
        if (offset % WORD == 0 && alignment >= span.alignment + wide_integer) {
            span.alignment = alignment;
            span.aligned_at = offset;
        }
        if (offset < span.first) span.first = offset;
        if (offset + ivar->size > span.end || index == 0) span.end = offset + ivar->size;
    }
    return span;
}

void hf_place_ivars(Class cls) {
    static const HfClassInfo no_superclass;
    HfClassInfo *info = cls->info;
    const HfClassInfo *super = hf_superclass(cls) ? hf_superclass(cls)->info : &no_superclass;
    int64_t shift = info->absolute_offsets ? 0 : super->instance_size;
    Span span = measure(cls, info->absolute_offsets ? info->data_end : 0, shift);

    int64_t overlap = super->data_end - (span.first + shift);
    if (overlap > 0) shift += (int64_t)hf_align_up((size_t)overlap, WORD);
    // Absolute offsets that need not move are aligned already, and may be in read-only memory.
    if (shift) shift += (int64_t)(-(uint64_t)(span.aligned_at + shift) % span.alignment);
    for (int32_t index = 0; shift && info->ivars && index < info->ivars->count; index++)
        *info->ivars->ivars[index].offset += (int32_t)shift;

    int64_t size = info->instance_size + shift;
    if (size > INT32_MAX) hf_fatal("the ivars of class %s take more than the limit of 2 GB", hf_class_name(cls));
    // A bit-field is listed with the size of its whole type, which may reach past the end.
    int64_t end = info->absolute_offsets || span.end + shift > size ? size : span.end + shift;
    if (!info->ivars) end = super->data_end;
    size_t alignment = span.alignment, inherited = (size_t)1 << super->log2_alignment;
    if (inherited > alignment) alignment = inherited;
    if (info->ivars) alignment = alignment_behind(size - end, alignment, size);

    info->data_end = (uint32_t)(end > WORD ? end : WORD);
    info->instance_size = (uint32_t)hf_align_up(size > WORD ? (size_t)size : WORD, WORD);
    info->log2_alignment = (uint8_t)__builtin_ctzl(alignment);
}

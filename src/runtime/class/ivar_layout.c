#include "class/ivar_layout.h"
#include "base/memory.h"

enum { WORD = sizeof(id), MOST_WORDS = 0xF };

// A layout starts at the first whole word of the class's own ivars.
static size_t first_word(Class cls) {
    const HfIvarList *list = cls->info->ivars;
    return list && list->count ? hf_align_up((size_t)*list->ivars[0].offset, WORD) : 0;
}

HfLayoutCursor hf_layout_cursor(Class cls, const uint8_t *layout) {
    return (HfLayoutCursor){.next = layout, .offset = first_word(cls)};
}

bool hf_layout_next(HfLayoutCursor *cursor, size_t *offset) {
    while (!cursor->taken) {
        if (!cursor->next || !*cursor->next) return false;
        cursor->offset += (size_t)(*cursor->next >> 4) * WORD;
        cursor->taken = *cursor->next++ & MOST_WORDS;
    }
    *offset = cursor->offset;
    cursor->offset += WORD;
    cursor->taken--;
    return true;
}

// The GNUstep ABI has no layout strings, but it gives each ivar's ownership.
static const uint8_t *derive(Class cls, HfOwnership ownership) {
    const HfIvarList *list = cls->info->ivars;
    uint8_t *bytes = hf_allocate(cls->info->instance_size / WORD + 1);
    size_t length = 0, next = first_word(cls) / WORD;
    for (const struct objc_ivar *ivar = list->ivars; ivar < list->ivars + list->count; ivar++) {
        if (ivar->ownership != ownership) continue;
        for (size_t word = (size_t)*ivar->offset / WORD, end = word + ivar->size / WORD; word < end; next = ++word) {
            size_t skipped = word - next;
            for (; skipped > MOST_WORDS; skipped -= MOST_WORDS) bytes[length++] = MOST_WORDS << 4;
            if (skipped || !length || (bytes[length - 1] & MOST_WORDS) == MOST_WORDS)
                bytes[length++] = (uint8_t)(skipped << 4);
            bytes[length - 1]++;
        }
    }
    const char *layout = hf_lasting_text((const char *)bytes);
    hf_free(bytes);
    return (const uint8_t *)layout;
}

static const uint8_t *get_layout(Class cls, bool weak) {
    if (!cls) return NULL;
    const uint8_t *layout = hf_load_acquire(&cls->info->layouts[weak]);
    if (!cls->info->ivars) return layout;
    if (!layout) {
        layout = derive(cls, weak ? HF_OWNERSHIP_WEAK : HF_OWNERSHIP_STRONG);
        hf_store_release(&cls->info->layouts[weak], layout);
    }
    return *layout ? layout : NULL;
}

static void set_layout(Class cls, bool weak, const uint8_t *layout) {
    if (!cls) return;
    if (hf_class_is(cls, HF_UNDER_CONSTRUCTION))
        hf_store_release(&cls->info->layouts[weak],
                         layout ? (const uint8_t *)hf_lasting_text((const char *)layout) : NULL);
    else
        hf_warn("the ivar layout of class %s cannot be set, because the class is already registered",
                hf_class_name(cls));
}

const uint8_t *class_getIvarLayout(Class cls) { return get_layout(cls, false); }
const uint8_t *class_getWeakIvarLayout(Class cls) { return get_layout(cls, true); }
void class_setIvarLayout(Class cls, const uint8_t *layout) { set_layout(cls, false, layout); }
void class_setWeakIvarLayout(Class cls, const uint8_t *layout) { set_layout(cls, true, layout); }

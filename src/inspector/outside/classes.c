#include "inspector/outside/classes.h"

#include <stdlib.h>

// These end the walks through damaged metadata.
enum { MOST_SUPERCLASSES = 1000, MOST_PROPERTY_LISTS = 1000 };

// Null unless it is fit to print.
static const char *identifier_at(const Memory *memory, uintptr_t pointer_address) {
    const char *name = memory_text(memory, memory_word(memory, pointer_address));
    for (const char *each = name; each && *each; each++)
        if ((unsigned char)*each < ' ') return NULL;
    return name && *name ? name : NULL;
}

static Words property_attributes(const Target *target, uintptr_t info) {
    const Memory *memory = &target->memory;
    const Facts *facts = &target->facts;
    Words result = {0};
    uintptr_t list = memory_word(memory, info + facts->info_properties);
    for (size_t lists = 0; list && lists < MOST_PROPERTY_LISTS; lists++) {
        size_t count = memory_number(memory, list + facts->property_list_count, sizeof(int32_t));
        uintptr_t property = list + facts->property_list_properties;
        if (!memory_bytes(memory, property, count * facts->property_stride)) count = 0;
        for (size_t i = 0; i < count; i++, property += facts->property_stride) {
            const char *attributes = memory_text(memory, memory_word(memory, property + facts->property_attributes));
            if (attributes) words_add(&result, attributes);
        }
        list = memory_word(memory, list + facts->property_list_next);
    }
    return result;
}

static Ownership ownership_of(const Target *target, uintptr_t ivar) {
    const Facts *facts = &target->facts;
    uint64_t bits = memory_number(&target->memory, ivar + facts->ivar_flags, sizeof(uint32_t)) & facts->ivar_ownership;
    if (!bits) return OWNERSHIP_UNKNOWN;
    return bits == facts->ivar_strong ? OWNERSHIP_STRONG : OWNERSHIP_NONE;
}

static void add_ivars(const Target *target, Layout *layout, uintptr_t info) {
    const Memory *memory = &target->memory;
    const Facts *facts = &target->facts;
    uintptr_t list = memory_word(memory, info + facts->info_ivars);
    size_t count = memory_number(memory, list + facts->ivar_list_count, sizeof(int32_t));
    Words properties = property_attributes(target, info);
    for (size_t i = 0; i < count; i++) {
        uintptr_t address = list + facts->ivar_list_ivars + i * facts->ivar_stride;
        uintptr_t offset_address = memory_word(memory, address + facts->ivar_offset_address);
        if (!memory_bytes(memory, offset_address, sizeof(int32_t))) break;
        IvarFacts ivar = {.name = identifier_at(memory, address + facts->ivar_name),
                          .type = memory_text(memory, memory_word(memory, address + facts->ivar_type)),
                          .offset = memory_number(memory, offset_address, sizeof(int32_t)),
                          .size = memory_number(memory, address + facts->ivar_size, sizeof(uint32_t)),
                          .ownership = ownership_of(target, address)};
        if (ivar.name) layout_add_ivar(layout, &ivar, &properties);
    }
    free((void *)properties.items);
}

static uint64_t flags_of(const Target *target, uintptr_t address) {
    return memory_number(&target->memory, address + target->facts.class_flags, sizeof(uint32_t));
}

static bool is_class(const Target *target, uintptr_t address) {
    uint64_t is_meta = target->facts.class_is_meta;
    return !(flags_of(target, address) & is_meta) && flags_of(target, memory_word(&target->memory, address)) & is_meta;
}

// NOLINTBEGIN(misc-no-recursion)
static const TargetClass *find_class(Classes *classes, uintptr_t address, size_t depth);

static void read_class(Classes *classes, TargetClass *result, uintptr_t address, size_t depth) {
    const Target *target = classes->target;
    const Memory *memory = &target->memory;
    const Facts *facts = &target->facts;
    if (depth > MOST_SUPERCLASSES || !is_class(target, address)) return;
    uintptr_t super_address = memory_word(memory, address + facts->class_superclass);
    const Layout *superclass = find_class(classes, super_address, depth + 1)->layout;
    uintptr_t info = memory_word(memory, address + facts->class_info);
    result->instance_size = memory_number(memory, info + facts->info_instance_size, sizeof(uint32_t));
    result->counts_by_itself = flags_of(target, address) & facts->class_counts_by_itself;
    // The program never sees a class that only holds one object's methods.
    if (flags_of(target, address) & facts->class_is_hidden) {
        result->layout = superclass;
        return;
    }

    const Module *module = module_at(&target->modules, address);
    const char *name = identifier_at(memory, info + facts->info_name);
    if (!name && module && !module->has_file)
        fail("%s needs %s, which is missing or has changed since", target->label, module->path);
    if (!name) return;
    Layout *layout = layout_create(address, name, module ? module->origin : ORIGIN_PROGRAM, superclass);
    add_ivars(target, layout, info);
    result->layout = layout;
}

// A class that is its own ancestor finds itself still without a layout, which ends the chain.
static const TargetClass *find_class(Classes *classes, uintptr_t address, size_t depth) {
    void **slot = map_slot(&classes->known, address);
    if (*slot) return *slot;
    TargetClass *result = allocated(calloc(1, sizeof *result));
    *slot = result;
    read_class(classes, result, address, depth);
    return result;
}
// NOLINTEND(misc-no-recursion)

const TargetClass *class_at(Classes *classes, uintptr_t address) { return find_class(classes, address, 0); }

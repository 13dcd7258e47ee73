#include "object/create.h"
#include "base/observer.h"
#include "count/side.h"
#include "dispatch/initialize.h"
#include "dispatch/lookup.h"
#include "model/traits.h"
#include "object/destroy.h"
#include <objc/objc-arc.h>

id hf_instance_allocate(Class cls, size_t extra_bytes) {
    hf_class_traits(cls);
    size_t size;
    if (__builtin_add_overflow(cls->info->instance_size, extra_bytes, &size)) return nil;
    id object = hf_allocate_counted(cls, size, (size_t)1 << cls->info->log2_alignment);
    if (!object) return nil;
    hf_report(HF_EVENT_ALLOC, object, NULL, size);
    return object;
}

typedef struct {
    id object;
    Class constructed; // the last class whose part is complete
    bool finished, allocated_here;
} Construction;

static bool construct_ivars(Construction *construction, Class cls) {
    if (!cls) return true;
    if (hf_class_is(cls, HF_HAS_CONSTRUCTORS)) {
        if (!construct_ivars(construction, hf_superclass(cls))) return false;
        Method constructor = hf_load_acquire(&cls->info->constructor);
        if (constructor &&
            !((id(*)(id, SEL))(HfFunction)hf_method_imp(constructor))(construction->object, constructor->selector))
            return false;
    }
    construction->constructed = cls;
    return true;
}

static void undo_unless_finished(const Construction *construction) {
    if (construction->finished) return;
    hf_destruct_ivars(construction->object, construction->constructed);
    objc_clear_deallocating(construction->object);
    if (construction->allocated_here) hf_free_destructed(construction->object);
}

// Returns nil if a constructor fails. One that throws leaves nothing behind either.
static HF_NOINLINE id construct(id object, bool allocated_here) {
    Construction construction HF_ON_EXIT(undo_unless_finished) = {.object = object, .allocated_here = allocated_here};
    construction.finished = construct_ivars(&construction, hf_isa(object));
    return construction.finished ? object : nil;
}

static HF_NOINLINE id create_slowly(Class cls, size_t extra_bytes) {
    id object = cls ? hf_instance_allocate(cls, extra_bytes) : nil;
    return object && hf_class_is(cls, HF_HAS_CONSTRUCTORS) ? construct(object, true) : object;
}

// The class's flags must include HF_FAST_CREATE.
HF_INLINE id create_in_slot(Class cls, uint32_t flags, size_t size_class, size_t extra_bytes) {
    id object = hf_allocate_counted_quickly(size_class, flags);
    if (hf_unlikely(!object)) return create_slowly(cls, extra_bytes);
    object->isa = cls;
    hf_slot_clear(object, size_class);
    return object;
}

HF_INLINE id create_quickly(Class cls, uint32_t flags) {
    return create_in_slot(cls, flags, flags >> HF_SIZE_CLASS_SHIFT, 0);
}

// Strings and arrays keep their contents there. The bin for what is too large for a slot is always empty.
static HF_NOINLINE id create_with_extra_bytes(Class cls, uint32_t flags, size_t extra_bytes) {
    if (extra_bytes > HF_LARGEST_SLOT) return create_slowly(cls, extra_bytes);
    size_t size_class = hf_size_class(cls->info->instance_size + extra_bytes, (size_t)1 << cls->info->log2_alignment);
    return create_in_slot(cls, flags, size_class, extra_bytes);
}

// Acquire, because HF_FAST_ALLOC says that +initialize has finished.
HF_INLINE uint32_t flags_of(Class cls) { return hf_likely(cls) ? hf_class_flags(cls) : 0; }

HF_HOT id class_createInstance(Class cls, size_t extraBytes) {
    uint32_t flags = flags_of(cls);
    if (hf_unlikely(!(flags & HF_FAST_CREATE))) return create_slowly(cls, extraBytes);
    return extraBytes ? create_with_extra_bytes(cls, flags, extraBytes) : create_quickly(cls, flags);
}

// A default method is never sent, so that a class's first instance is made as the later ones are.
static bool allocates_trivially(Class cls) {
    if (!hf_in_memory((id)cls) || !hf_object_is((id)cls, HF_META) || hf_class_is(cls, HF_META)) return false;
    if (!hf_class_is(cls, HF_READY)) hf_initialize(cls);
    return hf_class_traits(cls) & HF_TRIVIAL_ALLOC;
}

static HF_NOINLINE id send_alloc(Class cls) {
    return allocates_trivially(cls) ? class_createInstance(cls, 0) : HF_SEND(id, (id)cls, "alloc");
}

static HF_NOINLINE id send_alloc_with_zone(Class cls) {
    return allocates_trivially(cls) ? class_createInstance(cls, 0) : HF_SEND_WITH(id, (id)cls, "allocWithZone:", NULL);
}

HF_HOT id objc_alloc(Class cls) {
    uint32_t flags = flags_of(cls);
    return hf_likely(flags & HF_FAST_ALLOC) ? create_quickly(cls, flags) : send_alloc(cls);
}

id objc_allocWithZone(Class cls) {
    uint32_t flags = flags_of(cls);
    return hf_likely(flags & HF_FAST_ALLOC) ? create_quickly(cls, flags) : send_alloc_with_zone(cls);
}

static HF_NOINLINE id alloc_and_send_init(Class cls) {
    id object = objc_alloc(cls);
    return hf_in_memory(object) && hf_object_is(object, HF_TRIVIAL_INIT) ? object : HF_SEND(id, object, "init");
}

HF_HOT id objc_alloc_init(Class cls) {
    uint32_t flags = flags_of(cls);
    const uint32_t needs_no_message = HF_FAST_ALLOC | HF_TRIVIAL_INIT;
    return (flags & needs_no_message) == needs_no_message ? create_quickly(cls, flags) : alloc_and_send_init(cls);
}

// For optimised code: an instance, or nil if making one would run any of the program's code.
HF_EXPORT id __holdfast_try_allocate(Class cls, unsigned messages);

HF_HOT id __holdfast_try_allocate(Class cls, unsigned messages) {
    uint32_t flags = flags_of(cls), needed = HF_FAST_ALLOC;
    if (messages & HF_ALLOCATE_FOR_NEW) needed |= HF_TRIVIAL_NEW;
    if (messages & HF_ALLOCATE_FOR_INIT) needed |= HF_TRIVIAL_INIT;
    return hf_likely((flags & needed) == needed) ? create_quickly(cls, flags) : nil;
}

id _objc_rootAlloc(Class cls) __attribute__((alias("objc_allocWithZone")));

id _objc_rootAllocWithZone(Class cls, void *zone) {
    (void)zone;
    return class_createInstance(cls, 0);
}

id _objc_rootInit(id object) { return object; }
uintptr_t _objc_rootHash(id object) { return (uintptr_t)object; }

// Instances in the program's own memory.

_Atomic bool hf_any_constructed;

void hf_class_allow_headerless_instances(Class cls) {
    if (hf_class_is(cls, HF_HEADERLESS_INSTANCES)) return;
    HF_HOLD(HF_CLASS_LOCK);
    hf_class_change_flags(cls, 0, HF_HEADERLESS_INSTANCES);
    hf_traits_refresh(cls);
}

// The object's old isa may be rubbish, so only its address is looked at.
void hf_instance_will_become(id object, Class cls) {
    if (hf_unlikely(hf_load_relaxed(&hf_any_constructed)) && hf_headerless_is_known(object))
        hf_class_allow_headerless_instances(cls);
}

id objc_constructInstance(Class cls, void *bytes) {
    id object = bytes;
    if (!cls || !object) return nil;
    if (hf_is_tagged(object))
        hf_fatal("an instance of %s cannot be constructed at %p, which is not a multiple of 8", hf_class_name(cls),
                 bytes);
    uint32_t traits = hf_class_traits(cls);
    object->isa = cls;
    if (hf_heap_owns(object)) {
        // The memory of an instance is being used again, which may never have been destructed.
        objc_clear_deallocating(object);
        HfRecord *record = hf_record_in_header(object);
        if (record) hf_record_detach(object, record);
        hf_store_relaxed(hf_header(object), hf_load_relaxed(hf_header(object)) & HF_HEADER_SIZE_CLASS);
    } else {
        hf_class_allow_headerless_instances(cls);
        hf_store_relaxed(&hf_any_constructed, true);
        objc_clear_deallocating(object); // an earlier instance here may never have been destructed
        hf_record_ensure(object);
    }
    return traits & HF_HAS_CONSTRUCTORS ? construct(object, false) : object;
}

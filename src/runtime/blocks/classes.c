// The classes that make blocks objects, and living beside libdispatch's own blocks runtime.
#include "blocks/block.h"
#include "class/builtin.h"
#include "class/link.h"
#include "heap/heap.h"
#include <objc/objc-arc.h>

HfBlockClass _NSConcreteStackBlock, _NSConcreteGlobalBlock, _NSConcreteMallocBlock;
HfBlockClass _NSConcreteAutoBlock, _NSConcreteFinalizingBlock;
bool hf_other_blocks_runtime_is_first;

struct objc_class hf_block_class;

typedef struct {
    size_t size;
    id (*retain)(id object);
    void (*release)(id object);
    void *(*destruct)(id block);
} Callbacks;

// Only the other runtime defines this.
HF_EXPORT __attribute__((weak)) void _Block_use_RR2(const Callbacks *callbacks);

id hf_block_copy_by_first_runtime(id block) { return _Block_copy(block); }
static void release_by_first_runtime(id block) { _Block_release(block); }
static BOOL try_retain_by_first_runtime(id block) { return _Block_tryRetain(block); }
static BOOL allows_weak_by_first_runtime(id block) { return !_Block_isDeallocating(block); }

// Comparing addresses would not do: an executable may stand in for either function with a stub of its own.
static bool other_runtime_comes_first(void) {
    if (!_Block_use_RR2) return false;
    _Block_use_RR2(&(Callbacks){sizeof(Callbacks), objc_retain, objc_release, objc_destructInstance});
    static struct Block_descriptor descriptor = {.size = sizeof(struct Block_layout)};
    void *copy = _Block_copy(&(struct Block_layout){.isa = &_NSConcreteStackBlock, .descriptor = &descriptor});
    bool ours = hf_heap_owns(copy);
    // Sending -dealloc would initialise the block classes before a Foundation has given them their superclass.
    if (ours)
        hf_block_dealloc(copy);
    else
        _Block_release(copy);
    return !ours;
}

static void invoke(struct Block_layout *block) { ((void (*)(void *))(HfFunction)block->invoke)(block); }

static void create(Class cls, const char *name, uint32_t flags) {
    hf_builtin_class_create(cls, NULL, name, cls == &hf_block_class ? Nil : &hf_block_class, flags);
}

void hf_blocks_start(void) {
    create(&hf_block_class, "_NSBlock", 0);
    HF_ADD_METHOD(&hf_block_class, "retain", _objc_rootRetain, "@16@0:8");
    HF_ADD_METHOD(&hf_block_class, "release", _objc_rootRelease, "Vv16@0:8");
    HF_ADD_METHOD(&hf_block_class, "autorelease", _objc_rootAutorelease, "@16@0:8");
    HF_ADD_METHOD(&hf_block_class, "copy", objc_retainBlock, "@16@0:8");
    HF_ADD_METHOD(&hf_block_class, "copyWithZone:", objc_retainBlock, "@24@0:8^v16");
    // With this, a block can be the target of a timer or a control, as on Apple's systems.
    HF_ADD_METHOD(&hf_block_class, "invoke", invoke, "v16@0:8");

    create(&_NSConcreteStackBlock.cls, "_NSConcreteStackBlock", HF_IMMORTAL);
    create(&_NSConcreteGlobalBlock.cls, "_NSConcreteGlobalBlock", HF_IMMORTAL);
    create(&_NSConcreteAutoBlock.cls, "_NSConcreteAutoBlock", HF_IMMORTAL);
    create(&_NSConcreteFinalizingBlock.cls, "_NSConcreteFinalizingBlock", HF_IMMORTAL);

    // A Foundation's -retain for blocks only calls back here, so it is not worth a message.
    Class heap = &_NSConcreteMallocBlock.cls;
    create(heap, "_NSConcreteMallocBlock", HF_FIXED_COUNTING);
    HF_ADD_METHOD(heap, "dealloc", hf_block_dealloc, "v16@0:8");

    hf_other_blocks_runtime_is_first = other_runtime_comes_first();
    if (!hf_other_blocks_runtime_is_first) return;
    {
        HF_HOLD(HF_CLASS_LOCK);
        hf_class_change_flags(heap, HF_FIXED_COUNTING, HF_HEADERLESS_INSTANCES);
    }
    HF_ADD_METHOD(heap, "retain", hf_block_copy_by_first_runtime, "@16@0:8");
    HF_ADD_METHOD(heap, "release", release_by_first_runtime, "Vv16@0:8");
    HF_ADD_METHOD(heap, "retainWeakReference", try_retain_by_first_runtime, "c16@0:8");
    HF_ADD_METHOD(heap, "allowsWeakReference", allows_weak_by_first_runtime, "c16@0:8");
}

#include "load/start.h"
#include "base/force.h"
#include "blocks/block.h"
#include "class/builtin.h"
#include "class/link.h"
#include "compat/stack_blocks.h"
#include "count/count.h"
#include "count/optimised.h"
#include "dispatch/initialize.h"
#include "dispatch/vectors.h"
#include "exception/cxx_library.h"
#include "load/inspection.h"
#include "load/refusal.h"
#include "object/hazard.h"
#include <objc/capabilities.h>

// It says that it counts by itself, so that a retain or release becomes a message too, and is refused with the rest.
static void create_freed_class(void) {
    static HfClassInfo info = {.name = "(deallocated)", .instance_size = sizeof(Class)};
    hf_freed_class.isa = &hf_freed_class;
    hf_class_init(&hf_freed_class, &info, HF_LINKED | HF_READY | HF_PREPARED | HF_CUSTOM_COUNT | HF_CUSTOM_AUTORELEASE);
}

static void forget_lost_threads(void) {
    hf_initialize_forget_waiters();
    hf_hazards_forget_lost_threads();
    hf_bias_forget_lost_threads();
}

// Constructors run one at a time, so this needs no lock.
__attribute__((constructor(101))) static void start(void) {
    static bool started;
    if (started) return;
    started = true;
    hf_refuse_other_runtime();
    hf_force_read_environment();
    hf_threads_start();
    hf_fork_start(forget_lost_threads);
    hf_wide_vectors_detect();
    hf_inspection_start();
    hf_checkers_detect();
    if (hf_checkers.slow_paths) __holdfast_record_chunks = NULL;
    hf_bias_start();
    hf_dealloc_selector = sel_registerName("dealloc");
    hf_copy_selector = sel_registerName("copyWithZone:");
    hf_default_dealloc = object_dispose;
    create_freed_class();
    hf_builtin_classes_start();
    hf_blocks_start();
    hf_stack_blocks_start();
}

const HfImage *hf_start_loading(const void *inside) {
    start();
    const HfImage *image = hf_image_add(inside);
    hf_cxx_library_find_for(image);
    return image;
}

int objc_test_capability(int capability) {
    switch (capability) {
    case OBJC_CAP_EXCEPTIONS:
    case OBJC_CAP_SYNCRONIZE:
    case OBJC_CAP_PROPERTIES:
    case OBJC_CAP_PROPERTY_INTROSPECTION:
    case OBJC_CAP_OPTIONAL_PROTOCOLS:
    case OBJC_CAP_NONFRAGILE_IVARS:
    case OBJC_DEVELOPER_MODE:
    case OBJC_UNIFIED_EXCEPTION_MODEL:
    case OBJC_CAP_REGISTERED_COMPATIBILITY_ALIASES:
    case OBJC_CAP_ARC:
    case OBJC_CAP_ASSOCIATED_REFERENCES:
    case OBJC_CAP_SMALL_OBJECTS:
    case OBJC_ARC_AUTORELEASE_DEBUG: return 1;
    default: return 0;
    }
}

#include "compat/stack_blocks.h"
#include "blocks/block.h"
#include "class/builtin.h"
#include "compat/rule.h"
#include "count/immortal.h"
#include <objc/objc-arc.h>

static id retain_immortal(id object, const void *caller) {
    if (hf_isa(object) != &_NSConcreteStackBlock.cls) return object;
    // Without a caller, the runtime itself stores the result and releases it later, so a copy is always right.
    if (!caller || hf_is_manual_gnustep_code(caller)) return objc_retainBlock(object);
    return object;
}

// A send jumps to the method, so the return address is the sender's.
static id retain_method(id block) { return retain_immortal(block, __builtin_return_address(0)); }

void hf_stack_blocks_start(void) {
    hf_retain_immortal = retain_immortal;
    HF_ADD_METHOD(&_NSConcreteStackBlock.cls, "retain", retain_method, "@16@0:8");
}

#include "glossary.h"

#include "common/support.h"

#include <string.h>

static const EntryPoint entry_points[] = {
    {"objc_retain", "retains $0", .returns = RETURNS_ARGUMENT},
    {"objc_release", .words = "releases $0"},
    {"objc_storeStrong", "assigns &0: retains the new value, releases the old",
     .parts = {"objc_retain", "objc_release"}},
    {"objc_retainBlock", "copies $0 to the heap, or retains it if it is there", .returns = RETURNS_ARGUMENT},

    {"objc_autorelease", "puts $0 in the pool, to be released when that pops", .returns = RETURNS_ARGUMENT},
    {"objc_retainAutorelease",
     "retains $0 and puts it in the pool",
     RETURNS_ARGUMENT,
     {"objc_retain", "objc_autorelease"}},
    {"objc_autoreleasePoolPush", .words = "starts a pool"},
    {"objc_autoreleasePoolPop", .words = "ends the pool and releases what was put in it"},

    {"objc_autoreleaseReturnValue", "hands $0 to the caller, or else to the pool", .returns = RETURNS_ARGUMENT},
    {"objc_retainAutoreleaseReturnValue",
     "retains $0 and hands it to the caller, or else to the pool",
     RETURNS_ARGUMENT,
     {"objc_retain", "objc_autoreleaseReturnValue"}},
    {"objc_retainAutoreleasedReturnValue", "takes over $0, or else retains it", .returns = RETURNS_ARGUMENT},
    {"objc_claimAutoreleasedReturnValue", "takes over $0, or else retains it", .returns = RETURNS_ARGUMENT},
    {"objc_unsafeClaimAutoreleasedReturnValue", "releases $0 at once if it was handed over",
     .returns = RETURNS_ARGUMENT},

    {"objc_initWeak", .words = "makes &0 a weak reference to $1"},
    {"objc_storeWeak", .words = "points the weak reference &0 at $1"},
    {"objc_loadWeak", "reads the weak reference &0 and puts the object in the pool", .returns = RETURNS_CONTENTS},
    {"objc_loadWeakRetained", "reads the weak reference &0 and retains the object", .returns = RETURNS_CONTENTS},
    {"objc_copyWeak", .words = "copies the weak reference &1"},
    {"objc_moveWeak", .words = "moves the weak reference &1"},
    {"objc_destroyWeak", .words = "ends the weak reference &0"},

    {"objc_alloc", "sends alloc to $0", .returns = RETURNS_INSTANCE},
    {"objc_allocWithZone", "sends allocWithZone: to $0", .returns = RETURNS_INSTANCE},
    {"objc_alloc_init", "sends alloc to $0, and init to the result", .returns = RETURNS_INSTANCE},
    {"objc_send_initialize", .words = "sends +initialize if the class has not had it"},

    {"objc_getProperty", .words = "reads &2, keeping the object alive for the caller"},
    {"objc_setProperty", .words = "assigns &2: retains or copies the new value, releases the old"},
    {"objc_setProperty_atomic", .words = "assigns &3 atomically: retains the new value, releases the old"},
    {"objc_setProperty_nonatomic", .words = "assigns &3: retains the new value, releases the old"},
    {"objc_setProperty_atomic_copy", .words = "assigns &3 atomically: copies the new value, releases the old"},
    {"objc_setProperty_nonatomic_copy", .words = "assigns &3: copies the new value, releases the old"},
    {"objc_getPropertyStruct", .words = "reads the structure &1 atomically"},
    {"objc_setPropertyStruct", .words = "writes the structure &0 atomically"},
    {"objc_copyStruct", .words = "copies a structure atomically"},
    {"objc_getCppObjectAtomic", .words = "reads the C++ object &1 atomically"},
    {"objc_setCppObjectAtomic", .words = "assigns the C++ object &0 atomically"},
    {"objc_copyCppObjectAtomic", .words = "copies a C++ object atomically"},

    {"_Block_object_assign", .words = "takes a reference to $1"},
    {"_Block_object_dispose", .words = "gives up a reference to $0"},

    {"objc_sync_enter", .words = "locks $0"},
    {"objc_sync_exit", .words = "unlocks $0"},
    {"objc_enumerationMutation", .words = "raises an error if $0 has changed during the loop"},

    {"objc_exception_throw", .words = "throws $0"},
    {"objc_exception_rethrow", .words = "throws the exception on"},
    {"objc_begin_catch", "catches the exception", .returns = RETURNS_EXCEPTION},
    {"objc_end_catch", .words = "finishes with the caught exception"},
    {"objc_terminate", .words = "ends the program, since a cleanup has thrown"},

    {.name = "objc_msgSend"},
    {.name = "objc_msgSend_stret"},
    {.name = "objc_msgSend_fpret"},
    {.name = "objc_msgSend_fp2ret"},
    {.name = "objc_msgSendSuper2"},
    {.name = "objc_msgSendSuper2_stret"},
    {.name = "objc_msg_lookup_sender"},
    {.name = "objc_msg_lookup_super"},
};

const EntryPoint *glossary_find(const char *callee) {
    // The intrinsic for objc_retain is llvm.objc.retain.
    bool is_intrinsic = starts_with(callee, "llvm.objc.");
    if (!is_intrinsic && !starts_with(callee, "objc_") && !starts_with(callee, "_Block_")) return NULL;
    for (const EntryPoint *each = entry_points; each < entry_points + COUNT_OF(entry_points); each++) {
        if (is_intrinsic ? strcmp(each->name + strlen("objc_"), callee + strlen("llvm.objc.")) == 0
                         : strcmp(each->name, callee) == 0)
            return each;
    }
    return NULL;
}

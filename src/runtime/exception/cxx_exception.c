#include "exception/cxx_exception.h"
#include "exception/exception.h"
#include "model/object.h"
#include <stdlib.h>

// __cxa_exception in the Itanium C++ ABI. The thrown value follows it.
typedef struct {
    const HfTypeInfo *type;
    void *destructor, *unexpected_handler, *terminate_handler;
    char *next_caught;
    int handlers; // negated while it is being rethrown
    int selector;
    const uint8_t *action, *table;
    uintptr_t pad;
    void *caught_value;
    struct _Unwind_Exception unwind;
} Header;

// The value of a C++ exception that we throw.
typedef struct {
    id object;
    HfItinerary *itinerary; // may be null
} Value;

// The last byte of these is 1 for a dependent exception: one that std::rethrow_exception made to stand for another.
static const uint64_t gnu_kind = 0x474E5543432B2B00, llvm_kind = 0x434C4E47432B2B00; // "GNUCC++", "CLNGC++"

// Where the libraries differ, as distances back from a Header. libstdc++ keeps a dependent exception's value in place
// of `type`.
enum { GNU_COUNT = 16, LLVM_COUNT = 8, GNU_DEPENDENT_VALUE = 0, LLVM_DEPENDENT_VALUE = 8 };

static Header *header_of(struct _Unwind_Exception *exception) { return (Header *)(exception + 1) - 1; }
static uint64_t vendor_of(const struct _Unwind_Exception *exception) { return exception->exception_class & ~1ULL; }

bool hf_is_cxx(const struct _Unwind_Exception *exception) {
    return vendor_of(exception) == gnu_kind || vendor_of(exception) == llvm_kind;
}

bool hf_cxx_owns(const HfCxxLibrary *library, const struct _Unwind_Exception *exception) {
    return vendor_of(exception) == (library->header_size == offsetof(Header, unwind) ? gnu_kind : llvm_kind);
}

HfCxxLibrary *hf_cxx_library_that_threw(const struct _Unwind_Exception *exception) {
    HfCxxLibrary *library = hf_is_cxx(exception) ? hf_cxx_library_at((void *)exception->exception_cleanup) : NULL;
    return library && hf_cxx_owns(library, exception) ? library : NULL;
}

static void *value_of(struct _Unwind_Exception *exception) {
    if (exception->exception_class == vendor_of(exception)) return exception + 1;
    size_t distance = vendor_of(exception) == gnu_kind ? GNU_DEPENDENT_VALUE : LLVM_DEPENDENT_VALUE;
    return *(void **)((char *)header_of(exception) - distance);
}

// Reading

static _Atomic bool matching_by_object = true;

int objc_set_apple_compatible_objcxx_exceptions(int enabled) {
    return atomic_exchange(&matching_by_object, enabled != 0);
}

// `candidate` may be the first word of a C++ object, so it is not followed.
static bool is_in_family(Class candidate, Class top) {
    HF_HOLD(HF_CLASS_LOCK);
    Class cls = top;
    while (cls && cls != candidate) cls = hf_class_next(cls, top, true);
    return cls != Nil;
}

// std::make_exception_ptr records an object under the C++ name of its static type, such as "P3Cat". That could as well
// be a pointer to a C++ class, so the object must bear it out.
static HfThrown thrown_pointer(const char *type_name, id const *value) {
    if (strcmp(type_name, "P11objc_object") == 0) return hf_thrown_object(*value);
    Class declared = *type_name == 'P' ? hf_class_named(type_name + 1 + strspn(type_name + 1, "0123456789")) : Nil;
    if (!declared || (*value && !is_in_family(hf_class_of(*value), declared))) return (HfThrown){0};
    HfThrown thrown = hf_thrown_object(*value);
    if (!hf_load_relaxed(&matching_by_object)) thrown.cls = declared;
    return thrown;
}

static void release_value(void *value) {
    free(((Value *)value)->itinerary);
    hf_release_thrown(((Value *)value)->object);
}

// A dependent exception shares its value with other threads, and has no claim to the itinerary.
HfItinerary *hf_cxx_itinerary(struct _Unwind_Exception *exception) {
    bool ours = value_of(exception) == exception + 1 && header_of(exception)->destructor == (void *)release_value;
    return ours ? ((Value *)(exception + 1))->itinerary : NULL;
}

HfThrown hf_cxx_thrown(struct _Unwind_Exception *exception) {
    id *value = value_of(exception);
    const Header *header = (Header *)value - 1;
    return header->destructor == (void *)release_value ? hf_thrown_object(*value)
                                                       : thrown_pointer(header->type->name, value);
}

// Throwing

void hf_cxx_set_destination(struct _Unwind_Exception *exception, const HfLanding *handler) {
    header_of(exception)->selector = (int)handler->selector;
    header_of(exception)->pad = handler->pad;
}

HfLanding hf_cxx_destination(struct _Unwind_Exception *exception) {
    const Header *header = header_of(exception);
    return (HfLanding){.kind = HF_LANDING_HANDLER, .pad = header->pad, .selector = header->selector};
}

// C++ ends the program through std::terminate, where an object must still reach the uncaught-exception handler.
static void terminating(void) {
    HfCxxLibrary *chosen = NULL;
    for (HfCxxLibrary *library = hf_load_acquire(&hf_cxx_libraries); library; library = library->next)
        if (hf_load_acquire(&library->next_terminate) && (!chosen || library->symbols.thread()->caught))
            chosen = library;
    if (!chosen) abort();
    struct _Unwind_Exception *exception = hf_cxx_exception_in(chosen, chosen->symbols.thread()->caught);
    HfThrown thrown = exception ? hf_thrown_by(exception) : (HfThrown){0};
    if (thrown.is_object) hf_report_uncaught(thrown.object);
    HfTerminateHandler *next = hf_load_acquire(&chosen->next_terminate);
    next();
}

static Value *allocate_value(HfCxxLibrary *library, id object, HfItinerary *itinerary) {
    if (!hf_load_relaxed(&library->watching_terminate) && !atomic_exchange(&library->watching_terminate, true))
        hf_store_release(&library->next_terminate, library->symbols.set_terminate(terminating));
    Value *value = library->symbols.allocate(sizeof *value);
    *value = (Value){object, itinerary};
    return value;
}

void hf_cxx_throw(HfCxxLibrary *library, id object) {
    library->symbols.raise(allocate_value(library, object, NULL), &library->object_type, release_value);
    __builtin_unreachable();
}

struct _Unwind_Exception *hf_cxx_create(HfCxxLibrary *library, id object, HfItinerary *itinerary, const uint8_t *table,
                                        const HfLanding *handler) {
    Value *value = allocate_value(library, object, itinerary);
    library->symbols.prepare(value, &library->object_type, release_value);
    Header *header = (Header *)value - 1;
    if (vendor_of(&header->unwind) == gnu_kind)
        *(int *)((char *)header - GNU_COUNT) = 1;
    else
        *(size_t *)((char *)header - LLVM_COUNT) = 1;
    library->symbols.thread()->uncaught++;

    hf_cxx_set_destination(&header->unwind, handler);
    header->action = handler->action;
    header->table = table;
    header->caught_value = handler->typed ? (void *)object : (void *)value;
    return &header->unwind;
}

// Exceptions that have been caught. A library holds a foreign one alone, and keeps no count for it.

bool hf_cxx_is_being_handled(const HfCxxLibrary *library, struct _Unwind_Exception *exception) {
    return (uintptr_t)library->symbols.thread()->caught + library->header_size == (uintptr_t)exception &&
           (!hf_cxx_owns(library, exception) || header_of(exception)->handlers > 0);
}

void hf_cxx_mark_rethrown(const HfCxxLibrary *library, struct _Unwind_Exception *exception) {
    HfCxxThread *thread = library->symbols.thread();
    if (hf_cxx_owns(library, exception)) {
        header_of(exception)->handlers = -header_of(exception)->handlers;
        thread->uncaught++;
    } else {
        thread->caught = NULL;
    }
}

void hf_cxx_rethrow(const HfCxxLibrary *library, struct _Unwind_Exception *exception) {
    hf_cxx_mark_rethrown(library, exception);
    _Unwind_Resume_or_Rethrow(exception);
    library->symbols.begin_catch(exception);
    library->symbols.terminate();
    __builtin_unreachable();
}

struct _Unwind_Exception *hf_cxx_caught_as(const HfCxxLibrary *library, const void *value) {
    struct _Unwind_Exception *exception = hf_cxx_exception_in(library, library->symbols.thread()->caught);
    while (exception && hf_cxx_owns(library, exception)) {
        if (value == value_of(exception)) return exception;
        exception = hf_cxx_exception_in(library, header_of(exception)->next_caught);
    }
    // For a foreign exception libstdc++ gives null, and libc++abi the end of the header.
    return exception && (!value || value == exception + 1) ? exception : NULL;
}

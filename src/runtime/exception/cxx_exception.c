#include "exception/cxx_exception.h"
#include "base/error.h"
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
    void *action, *table, *pad, *caught_value;
    struct _Unwind_Exception unwind;
} Header;

// libc++abi has two words of its own before that, and its chain of caught exceptions points at those.
enum { LLVM_PREFIX_SIZE = 16 };

// The value of a C++ exception that we throw.
typedef struct {
    id object;
    HfLanding destination;
} Value;

// The last byte of these is 1 for a dependent exception: one that std::rethrow_exception made to stand for another.
static const uint64_t gnu_kind = 0x474E5543432B2B00, llvm_kind = 0x434C4E47432B2B00; // "GNUCC++", "CLNGC++"

static Header *header_of(struct _Unwind_Exception *exception) { return (Header *)(exception + 1) - 1; }
static uint64_t vendor_of(const struct _Unwind_Exception *exception) { return exception->exception_class & ~1ULL; }
static bool is_dependent(const struct _Unwind_Exception *exception) { return exception->exception_class & 1; }

bool hf_is_cxx(const struct _Unwind_Exception *exception) {
    return vendor_of(exception) == gnu_kind || vendor_of(exception) == llvm_kind;
}

bool hf_cxx_is_native(const HfCxxLibrary *library, const struct _Unwind_Exception *exception) {
    return vendor_of(exception) == (library->is_llvm ? llvm_kind : gnu_kind);
}

// A dependent exception points at the value: libstdc++'s in place of `type`, and libc++abi's in the word before.
static void *value_of(struct _Unwind_Exception *exception) {
    if (!is_dependent(exception)) return exception + 1;
    void **words = (void **)header_of(exception);
    return vendor_of(exception) == gnu_kind ? words[0] : words[-1];
}

static const HfTypeInfo *type_of(struct _Unwind_Exception *exception) {
    return ((const Header *)value_of(exception) - 1)->type;
}

HfCxxLibrary *hf_cxx_library_that_threw(struct _Unwind_Exception *exception) {
    if (!hf_is_cxx(exception)) return NULL;
    const HfTypeInfo *type = type_of(exception);
    if (type->name == hf_cxx_object_type_name && !is_dependent(exception))
        return (HfCxxLibrary *)((char *)type - offsetof(HfCxxLibrary, object_type));
    HfCxxLibrary *library = hf_cxx_library_at((void *)exception->exception_cleanup);
    if (library && hf_cxx_is_native(library, exception)) return library;
    // A shared library that only a plug-in is bound to is known by that plug-in's address, and not by its own.
    library = hf_load_acquire(&hf_cxx_libraries);
    while (library && !hf_cxx_is_native(library, exception)) library = library->next;
    return library;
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
static HfThrown thrown_pointer(const char *type_name, id object) {
    if (strcmp(type_name, "P11objc_object") == 0) return hf_thrown_object(object);
    const char *after_length = type_name + 1 + strspn(type_name + 1, "0123456789");
    Class declared = hf_class_named(after_length);
    if (!declared || (object && !is_in_family(hf_class_of(object), declared))) return (HfThrown){0};
    HfThrown thrown = hf_thrown_object(object);
    if (!hf_load_relaxed(&matching_by_object)) thrown.cls = declared;
    return thrown;
}

static bool is_pointer_type(const HfTypeInfo *type) { return *type->name == 'P'; }

static HfThrown thrown_value(const HfTypeInfo *type, const void *value) {
    if (type->name == hf_cxx_object_type_name) return hf_thrown_object(((const Value *)value)->object);
    return is_pointer_type(type) ? thrown_pointer(type->name, *(const id *)value) : (HfThrown){0};
}

HfThrown hf_cxx_thrown(struct _Unwind_Exception *exception) {
    return thrown_value(type_of(exception), value_of(exception));
}

// libstdc++ offers a thrown pointer itself, and libc++abi its address, as for any other value.
HfThrown hf_cxx_offered(const HfTypeInfo *type, void *offered) {
    bool by_value = is_pointer_type(type) && !hf_cxx_types_are_llvm(type->methods);
    return thrown_value(type, by_value ? (const void *)&offered : offered);
}

// A dependent exception shares its value with other threads.
HfLanding *hf_cxx_destination(struct _Unwind_Exception *exception) {
    if (is_dependent(exception) || type_of(exception)->name != hf_cxx_object_type_name) return NULL;
    return &((Value *)value_of(exception))->destination;
}

// The chain of exceptions that a thread has caught, innermost first. A link is what the library points at.

static struct _Unwind_Exception *exception_at(const HfCxxLibrary *library, char *link) {
    if (!link) return NULL;
    return (struct _Unwind_Exception *)(link + (library->is_llvm ? LLVM_PREFIX_SIZE : 0) + offsetof(Header, unwind));
}

static struct _Unwind_Exception *innermost_caught(const HfCxxLibrary *library) {
    return exception_at(library, library->symbols.thread()->caught);
}

// Where the chain points at the exception, or null. One that is not native has no header, and can only be the last.
static char **find_link(const HfCxxLibrary *library, const struct _Unwind_Exception *wanted) {
    char **link = &library->symbols.thread()->caught;
    for (;;) {
        struct _Unwind_Exception *exception = exception_at(library, *link);
        if (exception == wanted) return link;
        if (!exception || !hf_cxx_is_native(library, exception)) return NULL;
        link = &header_of(exception)->next_caught;
    }
}

// __cxa_rethrow and __cxa_end_catch act on the innermost exception. Ours may lie deeper: `@throw;` may come inside a
// C++ handler, and fibres share their thread's chain. The library has no call for this, but the ABI specifies the
// links.
static void make_innermost(const HfCxxLibrary *library, struct _Unwind_Exception *exception) {
    char **head = &library->symbols.thread()->caught;
    char **link = find_link(library, exception);
    if (!link || link == head) return;
    if (!hf_cxx_is_native(library, exception))
        hf_fatal("another language's exception cannot be thrown again from inside the handler of a C++ exception");
    char *moved = *link;
    *link = header_of(exception)->next_caught;
    header_of(exception)->next_caught = *head;
    *head = moved;
}

bool hf_cxx_is_being_handled(const HfCxxLibrary *library, struct _Unwind_Exception *exception) {
    if (hf_cxx_is_native(library, exception) && header_of(exception)->handlers <= 0) return false;
    return find_link(library, exception) != NULL;
}

void hf_cxx_rethrow(const HfCxxLibrary *library, struct _Unwind_Exception *exception) {
    make_innermost(library, exception);
    library->symbols.rethrow();
    __builtin_unreachable();
}

void hf_cxx_end_catch(const HfCxxLibrary *library, struct _Unwind_Exception *exception) {
    make_innermost(library, exception);
    library->symbols.end_catch();
}

struct _Unwind_Exception *hf_cxx_caught_as(const HfCxxLibrary *library, const void *value) {
    struct _Unwind_Exception *exception = innermost_caught(library);
    while (exception && hf_cxx_is_native(library, exception)) {
        if (value == value_of(exception)) return exception;
        exception = exception_at(library, header_of(exception)->next_caught);
    }
    // For an exception that is not native, libstdc++ gives null and libc++abi the end of the unwinder's header.
    return exception && (!value || value == exception + 1) ? exception : NULL;
}

// Throwing

// C++ ends the program through std::terminate, where an object must still reach the uncaught-exception handler. Every
// library calls this same function, and the one that has caught something is taken to be the caller.
static void terminating(void) {
    HfCxxLibrary *caller = NULL;
    for (HfCxxLibrary *library = hf_load_acquire(&hf_cxx_libraries); library; library = library->next)
        if (hf_load_acquire(&library->next_terminate) && (!caller || innermost_caught(library))) caller = library;
    if (!caller) abort();
    struct _Unwind_Exception *exception = innermost_caught(caller);
    HfThrown thrown = exception ? hf_thrown_by(exception) : (HfThrown){0};
    if (thrown.is_object) hf_report_uncaught(thrown.object);
    HfTerminateHandler *next = hf_load_acquire(&caller->next_terminate);
    next();
}

static void watch_terminate(HfCxxLibrary *library) {
    if (hf_load_relaxed(&library->watching_terminate) || atomic_exchange(&library->watching_terminate, true)) return;
    hf_store_release(&library->next_terminate, library->symbols.set_terminate(terminating));
}

static void release_value(void *value) { hf_release_thrown(((Value *)value)->object); }

void hf_cxx_throw(HfCxxLibrary *library, id object) {
    watch_terminate(library);
    Value *value = library->symbols.allocate(sizeof *value);
    *value = (Value){.object = object};
    library->symbols.raise(value, &library->object_type, release_value);
    __builtin_unreachable();
}

#include "exception/cxx_library.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/table.h"
#include <dlfcn.h>
#include <string.h>

// A static program has no plug-ins, and its linker warns about a strong reference to this.
#pragma weak dlopen

#define LOOKED_UP(field, name) .field = dlsym(image, #name),
#define PRESENT(field, name) &&symbols->field

HF_DEFINE_BOUND_CXX_SYMBOLS(linked_symbols);

HfCxxLibrary *_Atomic hf_cxx_libraries;

// By code address. Writers to it and to the chain of libraries hold HF_LOCK_NAMES.
static HfTable answers = {.lock_free_reads = true};
static char no_library;

// A sanitizer defines some of the symbols in a program that has no C++.
static bool is_complete(const HfCxxSymbols *symbols) { return true HF_CXX_SYMBOLS(PRESENT); }

const char hf_cxx_object_type_name[] = "Objective-C object";

// The std::type_info of a class with one base, in the Itanium C++ ABI.
typedef struct DerivedType {
    HfTypeInfo type;
    const struct DerivedType *base;
} DerivedType;

// A table of methods is preceded by the type of its class. libc++abi derives the classes of its type information from
// std::type_info through one more class than the ABI names.
bool hf_cxx_types_are_llvm(const void *const *methods) {
    for (const DerivedType *cls = methods[-1]; strcmp(cls->type.name, "St9type_info") != 0; cls = cls->base)
        if (strcmp(cls->type.name, "N10__cxxabiv116__shim_type_infoE") == 0) return true;
    return false;
}

static HfCxxLibrary *adopt(const HfCxxSymbols *symbols) {
    HF_HOLD(&hf_locks[HF_LOCK_NAMES]);
    HfCxxLibrary *first = hf_load_relaxed(&hf_cxx_libraries);
    for (HfCxxLibrary *known = first; known; known = known->next)
        if (known->symbols.thread == symbols->thread) return known;
    HfCxxLibrary *library = hf_allocate_permanent(sizeof *library);
    library->symbols = *symbols;
    // To the library this is a class like any other.
    library->object_type = (HfTypeInfo){symbols->class_type_methods + 2, hf_cxx_object_type_name};
    library->is_llvm = hf_cxx_types_are_llvm(library->object_type.methods);
    library->next = first;
    hf_store_release(&hf_cxx_libraries, library);
    return library;
}

static HfCxxSymbols look_up(void *image) { return (HfCxxSymbols){HF_CXX_SYMBOLS(LOOKED_UP)}; }

// An image that has a library stays open, which keeps the library loaded.
HF_COLD static HfCxxLibrary *search_image(const char *path) {
    void *image = dlopen ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    // The dynamic linker binds an image to the global symbols before those of its own dependencies.
    HfCxxSymbols symbols = image ? look_up(image) : (HfCxxSymbols){0};
    HfCxxSymbols global = is_complete(&symbols) ? look_up(RTLD_DEFAULT) : (HfCxxSymbols){0};
    if (is_complete(&global)) symbols = global;
    (void)dlerror(); // our failures are not the program's
    if (is_complete(&symbols)) return adopt(&symbols);
    if (image) dlclose(image);
    return NULL;
}

typedef struct KnownImage {
    const HfImage *image;
    HfCxxLibrary *library; // may be null
    const struct KnownImage *next;
} KnownImage;

// If a library is linked, only the images that use another. Only constructors add to this, and they run one at a time.
static const KnownImage *_Atomic known_images;

static const KnownImage *known_image_at(const void *address) {
    const KnownImage *known = hf_load_acquire(&known_images);
    while (known && !hf_image_holds(known->image, address)) known = known->next;
    return known;
}

static void add_known_image(const HfImage *image, HfCxxLibrary *library) {
    KnownImage *known = hf_allocate_permanent(sizeof *known);
    *known = (KnownImage){image, library, hf_load_relaxed(&known_images)};
    hf_store_release(&known_images, known);
}

void __holdfast_bind_cxx_library(const HfCxxSymbols *symbols) {
    if (!is_complete(symbols)) return;
    if (is_complete(&linked_symbols) && symbols->thread == linked_symbols.thread) return;
    add_known_image(hf_image_add(symbols), adopt(symbols));
}

void hf_cxx_library_find_for(const HfImage *image) {
    if (is_complete(&linked_symbols) || known_image_at((const void *)image->start)) return;
    // An image that precedes the runtime was loaded with it, so any library of its is the linked one. That spares most
    // programs a search at start-up.
    add_known_image(image, hf_image_precedes_runtime(image) ? NULL : search_image(image->path));
}

HF_COLD static HfCxxLibrary *find_library(const void *code) {
    const KnownImage *known = known_image_at(code);
    if (known) return known->library;
    Dl_info info;
    return dladdr(code, &info) ? search_image(info.dli_fname) : NULL;
}

static HfCxxLibrary *linked_library(void) {
    static HfCxxLibrary *_Atomic adopted;
    HfCxxLibrary *library = hf_load_acquire(&adopted);
    if (library || !is_complete(&linked_symbols)) return library;
    library = adopt(&linked_symbols);
    hf_store_release(&adopted, library);
    return library;
}

bool hf_cxx_has_one_library(void) { return linked_library() && !hf_load_relaxed(&known_images); }

HfCxxLibrary *hf_cxx_library_at(const void *code) {
    HfCxxLibrary *library = linked_library();
    if (library) {
        const KnownImage *known = known_image_at(code);
        return known ? known->library : library;
    }
    if (!code) return NULL;
    void *answer = hf_table_find(&answers, code);
    if (answer) return answer == &no_library ? NULL : answer;

    library = find_library(code);
    HF_HOLD(&hf_locks[HF_LOCK_NAMES]);
    if (!hf_table_find(&answers, code))
        hf_table_insert(&answers, (uintptr_t)code, library ? (void *)library : &no_library);
    return library;
}

HfCxxLibrary *hf_cxx_library_with(HfPersonality *personality) {
    (void)hf_cxx_library_at((const void *)personality); // adopts it, if it is new
    HfCxxLibrary *library = hf_load_acquire(&hf_cxx_libraries);
    while (library && library->symbols.personality != personality) library = library->next;
    return library;
}

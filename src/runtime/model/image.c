#include "model/image.h"
#include "base/memory.h"
#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>

// Weak, so that a static executable, which has no libraries to keep, does not drag the dynamic linker in.
#pragma weak dlopen

static const HfImage *_Atomic images;

const HfImage *hf_first_image(void) { return hf_load_acquire(&images); }

const HfImage *hf_image_at(const void *address) {
    const HfImage *image = hf_load_acquire(&images);
    while (image && !hf_image_holds(image, address)) image = image->next;
    return image;
}

typedef struct {
    const void *address;
    HfImage found;
} Search;

static int examine(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    Search *search = context;
    HfImage *image = &search->found;
    *image = (HfImage){.path = object->dlpi_name, .start = UINTPTR_MAX, .load_address = object->dlpi_addr};
    for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum; segment++) {
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_DYNAMIC) image->dynamic_section = (const void *)start;
        if (segment->p_type != PT_LOAD) continue;
        if (start < image->start) image->start = start;
        if (start + segment->p_memsz > image->end) image->end = start + segment->p_memsz;
    }
    return hf_image_holds(image, search->address);
}

enum { NEITHER, IMAGE_FIRST, RUNTIME_FIRST };

static int which_is_first(struct dl_phdr_info *object, size_t size, void *context) {
    Search *search = context;
    if (examine(object, size, search)) return IMAGE_FIRST;
    return hf_image_holds(&search->found, (const void *)&images) ? RUNTIME_FIRST : NEITHER;
}

bool hf_image_precedes_runtime(const HfImage *image) {
    return dl_iterate_phdr(which_is_first, &(Search){.address = (const void *)image->start}) == IMAGE_FIRST;
}

static bool is_executable(const HfImage *image) { return hf_image_holds(image, (const void *)getauxval(AT_PHDR)); }

bool hf_image_describe(const void *address, HfImage *image) {
    Search search = {.address = address};
    if (!dl_iterate_phdr(examine, &search)) return false;
    *image = search.found;
    if (is_executable(image)) image->path = (const char *)getauxval(AT_EXECFN);
    return true;
}

bool hf_image_mentions(const HfImage *image, const char *text) {
    uintptr_t names = 0;
    size_t size = 0;
    for (const ElfW(Dyn) *entry = image->dynamic_section; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr;
        if (entry->d_tag == DT_STRSZ) size = entry->d_un.d_val;
    }
    if (!names) return false;
    // glibc relocates the entry, and musl does not.
    if (!hf_image_holds(image, (const void *)names)) names += image->load_address;
    return memmem((const void *)names, size, text, strlen(text)) != NULL;
}

static void keep_loaded(const HfImage *image) {
    if (!is_executable(image) && dlopen) dlopen(image->path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

// dlopen runs the pending constructors of all that a library depends on. If the runtime is inside the executable, that
// is every library of the program, out of order. So libraries that load before this constructor are kept only then.
static bool is_constructed;

__attribute__((constructor(101))) static void keep_early_images(void) {
    is_constructed = true;
    for (const HfImage *image = hf_first_image(); image; image = image->next) keep_loaded(image);
}

const HfImage *hf_image_add(const void *address) {
    const HfImage *known = hf_image_at(address);
    if (known) return known;
    HfImage found;
    if (!hf_image_describe(address, &found)) hf_fatal("the metadata at %p belongs to no loaded image", address);
    if (is_constructed) keep_loaded(&found);

    HF_HOLD(HF_CLASS_LOCK);
    HfImage *image = hf_allocate_permanent(sizeof *image);
    *image = found;
    image->path = hf_lasting_text(found.path);
    image->next = hf_load_relaxed(&images);
    hf_store_release(&images, image);
    return image;
}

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
    *image = (HfImage){.path = object->dlpi_name, .start = UINTPTR_MAX};
    for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum; segment++) {
        if (segment->p_type != PT_LOAD) continue;
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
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

const HfImage *hf_image_add(const void *address) {
    const HfImage *known = hf_image_at(address);
    if (known) return known;
    Search search = {.address = address};
    if (!dl_iterate_phdr(examine, &search)) hf_fatal("the metadata at %p belongs to no loaded image", address);
    bool is_executable = hf_image_holds(&search.found, (const void *)getauxval(AT_PHDR));
    if (!is_executable && dlopen) dlopen(search.found.path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);

    HF_HOLD(HF_CLASS_LOCK);
    HfImage *image = hf_allocate_permanent(sizeof *image);
    *image = search.found;
    image->path = hf_lasting_text(is_executable ? (const char *)getauxval(AT_EXECFN) : image->path);
    image->next = hf_load_relaxed(&images);
    hf_store_release(&images, image);
    return image;
}

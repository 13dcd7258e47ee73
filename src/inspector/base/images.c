#include "inspector/base/images.h"

#include "inspector/base/mappings.h"
#include "inspector/base/runtime.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static Image *images;
const Image *_Atomic runtime_image;

static bool contains(const Image *image, uintptr_t address) { return image->start <= address && address < image->end; }

// On entry, the image's start is the address to look for.
static int find_extent(struct dl_phdr_info *info, size_t size, void *context) {
    (void)size;
    Image *wanted = context, image = {.start = UINTPTR_MAX, .bias = info->dlpi_addr};
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum; segment++) {
        if (segment->p_type != PT_LOAD) continue;
        if (image.start == UINTPTR_MAX) image.start = image.bias + segment->p_vaddr;
        image.end = image.bias + segment->p_vaddr + segment->p_memsz;
    }
    if (!contains(&image, wanted->start)) return 0;
    *wanted = image;
    return 1;
}

// libdw's standard search would also ask debuginfod servers, from inside the program and under our lock.
static int find_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base, const char *path,
                           const char *link, GElf_Word checksum, char **found) {
    int file = dwfl_build_id_find_debuginfo(module, data, name, base, path, link, checksum, found);
    if (file >= 0 || !link || !path) return file;
    *found = format("%.*s%s", (int)(basename(path) - path), path, link);
    return open(*found, O_RDONLY | O_CLOEXEC);
}

static Dwfl_Module *open_module(const char *path, uintptr_t bias) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_debug_file};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return NULL;
    Dwfl *session = allocated(dwfl_begin(&callbacks));
    Dwfl_Module *module = dwfl_report_elf(session, path, path, file, bias, true);
    dwfl_report_end(session, NULL, NULL);
    close(file); // libdw has mapped it, and the descriptors are the program's
    return module;
}

static Origin find_origin(const Image *image, const char *path) {
    if (contains(image, getauxval(AT_ENTRY))) return ORIGIN_PROGRAM;
    if (image->holds_runtime || contains(image, (uintptr_t)&images)) return ORIGIN_RUNTIME;
    return library_origin(path);
}

Image *image_at(uintptr_t address) {
    for (Image *image = images; image; image = image->next)
        if (contains(image, address)) return image;
    Image found = {.start = address};
    if (!dl_iterate_phdr(find_extent, &found)) return NULL;

    // The loader's name for the file may be relative to a working directory that has changed since.
    Mappings mappings = mappings_read();
    const Mapping *mapping = mapping_at(&mappings, found.start);
    const char *path = mapping ? mapping->path : "";
    found.name = format("%s", basename(path));
    found.holds_runtime = contains(&found, (uintptr_t)runtime->free_object);
    found.origin = find_origin(&found, path);
    found.module = open_module(path, found.bias);
    found.next = images;
    mappings_free(&mappings);
    images = memcpy(allocated(malloc(sizeof found)), &found, sizeof found);
    if (found.holds_runtime) runtime_image = images;
    return images;
}

Origin image_origin(uintptr_t address) {
    const Image *image = image_at(address);
    return image ? image->origin : ORIGIN_PROGRAM;
}

// libdw's own search relies on .debug_aranges, which clang does not emit.
static void read_units(Image *image) {
    image->has_read_units = true;
    Dwarf_Addr bias;
    for (Dwarf_Die *unit = NULL; image->module && (unit = dwfl_module_nextcu(image->module, unit, &bias));) {
        Dwarf_Addr base, start, end;
        for (ptrdiff_t position = 0; (position = dwarf_ranges(unit, position, &base, &start, &end)) > 0;) {
            image->units = grow(image->units, image->unit_count, sizeof *image->units);
            image->units[image->unit_count++] = (UnitRange){start + bias, end + bias, *unit};
        }
    }
}

Dwarf_Die *image_unit(Image *image, uintptr_t address) {
    if (!image->has_read_units) read_units(image);
    for (size_t i = 0; i < image->unit_count; i++)
        if (image->units[i].start <= address && address < image->units[i].end) return &image->units[i].unit;
    return NULL;
}

// Their memory stays, since reports borrow names from it.
void images_forget(void) { images = NULL; }

// The executable and the shared libraries, opened with libdw. Everything here needs the inspector's lock.
#pragma once
#include "inspector/base/borrowed.h"
#include "inspector/graph/origin.h"

#include <elfutils/libdwfl.h>

typedef struct {
    Dwarf_Addr start, end;
    Dwarf_Die unit;
} UnitRange;

typedef struct Image {
    struct Image *next;
    uintptr_t start, end, bias;
    const char *name;
    Origin origin;
    bool holds_runtime;
    Dwfl_Module *module; // null if the file cannot be read

    bool has_read_units;
    UnitRange *units;
    size_t unit_count;
} Image;

// Null until the runtime has been noticed. This may be read without the lock.
extern const Image *_Atomic runtime_image;

// Null if the address belongs to none.
Image *image_at(uintptr_t address);

// An address in no image, as of a class made at run time, counts as the program's.
Origin image_origin(uintptr_t address);

// The compilation unit of the code at an address, or null. This needs the large stack.
Dwarf_Die *image_unit(Image *image, uintptr_t address);

// To be called when an image may have been unloaded.
void images_forget(void);

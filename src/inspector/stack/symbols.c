#include "inspector/stack/symbols.h"

#include "common/map.h"
#include "inspector/base/exclusive.h"
#include "inspector/base/settings.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

static void set_place(Frame *frame, const char *path, int line) {
    frame->line = path ? line : 0;
    frame->file = frame->line ? path : NULL;
    if (!frame->file) return;
    size_t length = settings.folder ? strlen(settings.folder) : 0;
    if (length && starts_with(path, settings.folder) && path[length] == '/') frame->file += length + 1;
    if (starts_with(frame->file, "./")) frame->file += strlen("./");
}

static Dwarf_Word attribute_value(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &value);
    return value;
}

// Replaces `scope` with its child that holds the address. Namespaces have no addresses of their own.
static bool descend(Dwarf_Die *scope, Dwarf_Addr address) { // NOLINT(misc-no-recursion)
    Dwarf_Die child;
    for (int status = dwarf_child(scope, &child); status == 0; status = dwarf_siblingof(&child, &child)) {
        Dwarf_Die inner = child;
        if (dwarf_tag(&child) == DW_TAG_namespace ? descend(&inner, address) : dwarf_haspc(&child, address) > 0) {
            *scope = inner;
            return true;
        }
    }
    return false;
}

static Frame *copy_of(const Frame *frame) { return memcpy(allocated(malloc(sizeof *frame)), frame, sizeof *frame); }

static void read_debug_information(Frame *frame, Dwarf_Die *unit) {
    Dwarf_Files *files = NULL;
    dwarf_getsrcfiles(unit, &files, NULL);
    for (Dwarf_Die scope = *unit; descend(&scope, frame->offset);) {
        int tag = dwarf_tag(&scope);
        if (tag == DW_TAG_inlined_subroutine) {
            Frame *caller = copy_of(frame);
            set_place(caller, dwarf_filesrc(files, attribute_value(&scope, DW_AT_call_file), NULL, NULL),
                      (int)attribute_value(&scope, DW_AT_call_line));
            frame->inlined_into = caller;
        }
        if (tag == DW_TAG_inlined_subroutine || tag == DW_TAG_subprogram)
            frame->function = readable_name(dwarf_diename(&scope));
    }
    Dwarf_Line *line = dwarf_getsrc_die(unit, frame->offset);
    int number = 0;
    if (dwarf_lineno(line, &number) == 0) set_place(frame, dwarf_linesrc(line, NULL, NULL), number);
}

// Whether a source file is in the given folder of the tree that this file was built from.
static bool is_our_source(const char *path, const char *folder) {
    size_t length = sizeof __FILE__ - sizeof "inspector/stack/symbols.c";
    return path && strncmp(path, __FILE__, length) == 0 && starts_with(path + length, folder);
}

typedef struct {
    uintptr_t address;
    size_t offset;
    Frame frame;
    const char *name;
} Query;

static void find_origin(void *context) {
    Query *query = context;
    Image *image = image_at(query->address);
    query->frame.origin = image ? image->origin : ORIGIN_LIBRARY;
    if (!image || !image->holds_runtime || image->origin != ORIGIN_PROGRAM) return;
    const char *source = dwarf_diename(image_unit(image, query->address));
    if (is_our_source(source, "runtime/")) query->frame.origin = ORIGIN_RUNTIME;
    // It is compiled in a folder of its own, so a relative path to it begins differently.
    if (source && strstr(source, "src/platform/small_base/")) query->frame.origin = ORIGIN_LIBRARY;
}

Origin code_origin(uintptr_t address) {
    Query query = {.address = address};
    on_large_stack(find_origin, &query);
    return query.frame.origin;
}

static void describe(void *context) {
    Query *query = context;
    Frame *frame = &query->frame;
    find_origin(query);
    Image *image = image_at(query->address);
    frame->offset = query->address - (image ? image->bias : 0);
    if (!image) return;
    frame->image = image->name;
    Dwarf_Die *unit = frame->origin == ORIGIN_PROGRAM ? image_unit(image, query->address) : NULL;
    if (unit) read_debug_information(frame, unit);
    GElf_Off distance;
    GElf_Sym symbol;
    if (!frame->function)
        frame->function =
            readable_name(dwfl_module_addrinfo(image->module, query->address, &distance, &symbol, NULL, NULL, NULL));
}

const Frame *frame_at(uintptr_t address) {
    static Map known;
    void **slot = map_slot(&known, address);
    if (!*slot) {
        Query query = {.address = address};
        on_large_stack(describe, &query);
        *slot = copy_of(&query.frame);
    }
    return *slot;
}

bool has_line(uintptr_t address) {
    Image *image = image_at(address);
    Dwarf_Die *unit = image ? image_unit(image, address) : NULL;
    int number = 0;
    return unit && dwarf_lineno(dwarf_getsrc_die(unit, address - image->bias), &number) == 0 && number != 0;
}

static bool follow_type(Dwarf_Die *entry) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), entry);
}

// A block's function takes a pointer to the block first, and clang describes that structure member by member.
static void find_capture(void *context) {
    Query *query = context;
    Image *image = image_at(query->address);
    Dwarf_Die *unit = image ? image_unit(image, query->address) : NULL;
    if (!unit) return;
    Dwarf_Die function = *unit, type, member;
    if (!descend(&function, query->address - image->bias) || dwarf_child(&function, &type) != 0) return;
    while (dwarf_tag(&type) != DW_TAG_structure_type)
        if (!follow_type(&type)) return;
    for (int status = dwarf_child(&type, &member); status == 0; status = dwarf_siblingof(&member, &member))
        if (attribute_value(&member, DW_AT_data_member_location) <= query->offset) query->name = dwarf_diename(&member);
}

const char *captured_name(uintptr_t invoke, size_t offset) {
    Query query = {.address = invoke, .offset = offset};
    on_large_stack(find_capture, &query);
    return query.name;
}

#include "inspector/outside/modules.h"

#include "common/support.h"
#include "common/symbol_name.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int add_module(Dwfl_Module *handle, void **data, const char *name, Dwarf_Addr start, void *context) {
    (void)data;
    Modules *modules = context;
    Module module = {handle, .extent.start = start};
    const char *path = NULL;
    dwfl_module_getelf(handle, &module.bias);
    dwfl_module_info(handle, NULL, NULL, &module.extent.end, NULL, NULL, &path, NULL);
    module.has_file = path;
    // For a core, the name is only a library's soname.
    module.path = path && name[0] != '/' ? path : name;
    modules->items = grow(modules->items, modules->count, sizeof module);
    modules->items[modules->count++] = module;
    return DWARF_CB_OK;
}

static int lower_module_first(const void *left, const void *right) {
    const Module *a = left, *b = right;
    return (a->extent.start > b->extent.start) - (a->extent.start < b->extent.start);
}

static void read_segments(Modules *modules, Module *module, Elf *file, Memory *memory) {
    size_t file_size = 0;
    const char *bytes = elf_rawfile(file, &file_size);
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(file, i, &segment); i++) {
        if (segment.p_type == PT_TLS) modules->thread_local_size += segment.p_memsz + segment.p_align;
        if (segment.p_type != PT_LOAD) continue;
        uintptr_t start = module->bias + segment.p_vaddr, end = start + segment.p_memsz;
        if (end > module->extent.end) module->extent.end = end;
        if (segment.p_flags & PF_W)
            ranges_add(&module->data, start, end);
        else if (segment.p_offset <= file_size && segment.p_filesz <= file_size - segment.p_offset)
            regions_add(&memory->constants, (Range){start, start + segment.p_filesz}, bytes + segment.p_offset);
    }
}

static const char *defined_symbol(const Module *module, int index, GElf_Sym *symbol, GElf_Addr *address) {
    GElf_Word section = SHN_UNDEF;
    const char *name = dwfl_module_getsym_info(module->handle, index, symbol, address, &section, NULL, NULL);
    return section != SHN_UNDEF ? name : NULL;
}

static uintptr_t find_layout_table(const Module *module) {
    int count = dwfl_module_getsymtab(module->handle);
    for (int i = 0; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address;
        const char *name = defined_symbol(module, i, &symbol, &address);
        if (name && strcmp(name, "holdfast_layout") == 0) return address;
    }
    return 0;
}

static bool is_shared_runtime(const Module *module) { return starts_with(basename(module->path), "libobjc.so"); }

_Noreturn static void fail_without_runtime(const Modules *modules, const char *label) {
    for (size_t i = 0; i < modules->count; i++) {
        const Module *module = &modules->items[i];
        if (!is_shared_runtime(module)) continue;
        if (dwfl_module_getsymtab(module->handle) < 0)
            fail("%s needs %s, which is missing or has changed since", label, module->path);
        fail("%s does not run on this version of Holdfast: its runtime, %s, is another one or older", label,
             module->path);
    }
    fail("%s does not run on Holdfast, or has it linked into an executable that is stripped or missing", label);
}

// Reading every library's symbols would take longer than the rest of a small report.
static uintptr_t find_runtime(const Modules *modules) {
    uintptr_t table = 0;
    for (size_t i = 0; i < modules->count && !table; i++)
        if (is_shared_runtime(&modules->items[i])) table = find_layout_table(&modules->items[i]);
    for (size_t i = 0; i < modules->count && !table; i++) table = find_layout_table(&modules->items[i]);
    return table;
}

Modules modules_read(Dwfl *session, uintptr_t entry, Memory *memory, const char *label) {
    // libdw would ask these servers for every file that it lacks.
    unsetenv("DEBUGINFOD_URLS");
    Modules modules = {0};
    dwfl_getmodules(session, add_module, &modules, 0);
    if (modules.count) qsort(modules.items, modules.count, sizeof(Module), lower_module_first);
    modules.layout_table = find_runtime(&modules);
    if (!modules.layout_table) fail_without_runtime(&modules, label);

    for (size_t i = 0; i < modules.count; i++) {
        Module *module = &modules.items[i];
        Elf *file = dwfl_module_getelf(module->handle, &module->bias);
        if (file) read_segments(&modules, module, file, memory);
        if (range_has(module->extent, entry))
            module->origin = ORIGIN_PROGRAM;
        else if (range_has(module->extent, modules.layout_table))
            module->origin = ORIGIN_RUNTIME;
        else
            module->origin = library_origin(module->path);
    }
    return modules;
}

uintptr_t entry_point(const void *vector, size_t size) {
    Elf64_auxv_t item;
    for (size_t offset = 0; offset + sizeof item <= size; offset += sizeof item) {
        memcpy(&item, (const char *)vector + offset, sizeof item);
        if (item.a_type == AT_ENTRY) return item.a_un.a_val;
    }
    return 0;
}

Module *module_at(const Modules *modules, uintptr_t address) {
    for (size_t i = 0; i < modules->count; i++)
        if (range_has(modules->items[i].extent, address)) return &modules->items[i];
    return NULL;
}

static int lower_symbol_first(const void *left, const void *right) {
    const Symbol *a = left, *b = right;
    if (a->range.start == b->range.start) return strcmp(a->name, b->name);
    return a->range.start > b->range.start ? 1 : -1;
}

// libdw's own search reads the whole table for each address.
static void read_symbols(Module *module) {
    int count = dwfl_module_getsymtab(module->handle);
    module->symbols = allocated(calloc(count > 0 ? (size_t)count : 1, sizeof(Symbol)));
    for (int i = 0; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address;
        const char *name = defined_symbol(module, i, &symbol, &address);
        if (!name || !*name || !symbol.st_size || GELF_ST_TYPE(symbol.st_info) == STT_TLS) continue;
        module->symbols[module->symbol_count++] = (Symbol){{address, address + symbol.st_size}, name};
    }
    qsort(module->symbols, module->symbol_count, sizeof(Symbol), lower_symbol_first);
}

static int compare_address(const void *address, const void *item) {
    Range range = ((const Symbol *)item)->range;
    return (*(const uintptr_t *)address >= range.end) - (*(const uintptr_t *)address < range.start);
}

const char *symbol_at(const Modules *modules, uintptr_t address) {
    Module *module = module_at(modules, address);
    if (!module) return NULL;
    if (!module->symbols) read_symbols(module);
    const Symbol *found = bsearch(&address, module->symbols, module->symbol_count, sizeof(Symbol), compare_address);
    return found ? found->name : NULL;
}

const char *name_at(const Modules *modules, uintptr_t address) {
    const char *symbol = symbol_at(modules, address);
    if (symbol) return readable_name(symbol);
    const Module *module = module_at(modules, address);
    if (!module) return format("0x%" PRIxPTR, address);
    return format("%s+0x%" PRIxPTR, basename(module->path), address - module->bias);
}

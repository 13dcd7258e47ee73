#include "test_place.h"

#include "common/support.h"
#include "common/symbol_name.h"

#include <elfutils/libdwfl.h>
#include <string.h>

// Returns 0 if there is no such function.
static GElf_Addr address_of(Dwfl_Module *module, const char *name) {
    int count = dwfl_module_getsymtab(module);
    for (int i = 0; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address;
        const char *found = dwfl_module_getsym_info(module, i, &symbol, &address, NULL, NULL, NULL);
        if (found && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && strcmp(readable_name(found), name) == 0)
            return address;
    }
    return 0;
}

// libdw's own search relies on .debug_aranges, which clang does not emit.
static Dwarf_Line *line_at(Dwfl_Module *module, GElf_Addr address) {
    Dwarf_Addr bias;
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(module, unit, &bias));)
        if (dwarf_haspc(unit, address - bias) > 0) return dwarf_getsrc_die(unit, address - bias);
    return NULL;
}

void place_at_method(Note *note, const char *executable, const char *name) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo};
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = dwfl_report_offline(session, executable, executable, -1);
    dwfl_report_end(session, NULL, NULL);
    GElf_Addr address = module ? address_of(module, name) : 0;
    Dwarf_Line *line = address ? line_at(module, address) : NULL;
    int number;
    if (line && dwarf_lineno(line, &number) == 0) {
        note->file = format("%s", dwarf_linesrc(line, NULL, NULL));
        note->line = number;
    }
    dwfl_end(session);
}

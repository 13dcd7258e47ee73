#include "test_place.h"

#include "common/support.h"
#include "common/symbol_name.h"

#include <elfutils/libdwfl.h>
#include <string.h>

static Dwfl_Line *first_line_of(Dwfl_Module *module, const char *name) {
    int count = dwfl_module_getsymtab(module);
    for (int i = 0; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address;
        const char *found = dwfl_module_getsym_info(module, i, &symbol, &address, NULL, NULL, NULL);
        if (!found || GELF_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
        if (strcmp(readable_name(found), name) == 0) return dwfl_module_getsrc(module, address);
    }
    return NULL;
}

void place_at_method(Note *note, const char *executable, const char *name) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo};
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = dwfl_report_offline(session, executable, executable, -1);
    dwfl_report_end(session, NULL, NULL);
    int line;
    const char *file = module ? dwfl_lineinfo(first_line_of(module, name), NULL, &line, NULL, NULL, NULL) : NULL;
    if (file) {
        note->file = format("%s", file);
        note->line = line;
    }
    dwfl_end(session);
}

#include "symbol_name.h"

#include "support.h"

#include <string.h>

// The GNUstep ABI calls -[Cat(Care) feed:with:] "_i_Cat_Care_feed_with_". Underscores inside names are ambiguous.
static const char *method_name(const char *symbol) {
    if (!starts_with(symbol, "_i_") && !starts_with(symbol, "_c_")) return symbol;
    const char *cls = symbol + strlen("_i_");
    const char *category = strchr(cls + strspn(cls, "_"), '_');
    const char *selector = category ? strchr(category + 1, '_') : NULL;
    if (!selector) return symbol;
    char *name = format("%c[%.*s %s]", symbol[1] == 'i' ? '-' : '+', (int)(category - cls), cls, selector + 1);
    char *rest = strchr(name, ' ') + 1;
    if (ends_with(symbol, "_"))
        for (rest += strspn(rest, "_"); (rest = strchr(rest, '_'));) *rest = ':';
    return name;
}

// The command links it. The inspector has it whenever the program has C++ code.
__attribute__((weak)) char *__cxa_demangle(const char *symbol, char *buffer, size_t *size, int *status);

// Blocks' functions are called "__main_block_invoke" or "__10-[Cat feed]_block_invoke_2".
const char *readable_name(const char *symbol) {
    if (!symbol) return NULL;
    // The optimiser's copy of a method has a suffix, such as ".direct".
    bool is_method = starts_with(symbol, "_i_") || starts_with(symbol, "_c_") || symbol[0] == '-' || symbol[0] == '+';
    if (is_method && strchr(symbol, '.')) symbol = format("%.*s", (int)strcspn(symbol, "."), symbol);
    const char *demangled =
        starts_with(symbol, "_Z") && __cxa_demangle ? __cxa_demangle(symbol, NULL, NULL, NULL) : NULL;
    if (demangled) return demangled;
    const char *suffix = starts_with(symbol, "__") ? strstr(symbol + 2, "_block_invoke") : NULL;
    if (!suffix) return method_name(symbol);
    const char *owner = symbol + 2 + strspn(symbol + 2, "0123456789");
    return format(BLOCK_IN "%s", method_name(format("%.*s", (int)(suffix - owner), owner)));
}

#include "inspector/base/mappings.h"

#include <stdlib.h>
#include <string.h>

// A line reads "START-END PERMISSIONS OFFSET DEVICE INODE PATH".
static Mapping parse(char *line) {
    Mapping mapping = {.start = strtoul(line, &line, 16)};
    mapping.end = strtoul(line + 1, &line, 16);
    mapping.is_readable = line[1] == 'r';
    mapping.path = line + strcspn(line, "/[");
    return mapping;
}

Mappings mappings_read(void) {
    size_t size;
    // /proc/self is of no use once the main thread has ended.
    Mappings mappings = {.text = read_file("/proc/thread-self/maps", SIZE_MAX, &size)};
    for (char *rest = mappings.text, *line; (line = strsep(&rest, "\n")) && *line;) {
        mappings.items = grow(mappings.items, mappings.count, sizeof *mappings.items);
        mappings.items[mappings.count++] = parse(line);
    }
    return mappings;
}

void mappings_free(Mappings *mappings) {
    free(mappings->items);
    free(mappings->text);
}

static int compare(const void *key, const void *item) {
    uintptr_t address = *(const uintptr_t *)key;
    const Mapping *mapping = item;
    return (address >= mapping->end) - (address < mapping->start);
}

const Mapping *mapping_at(const Mappings *mappings, uintptr_t address) {
    return mappings->count ? bsearch(&address, mappings->items, mappings->count, sizeof(Mapping), compare) : NULL;
}

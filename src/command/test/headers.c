#include "headers.h"

#include "build_folder.h"
#include "files.h"

#include <ctype.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SOURCE_BYTES = 256 << 20 };

// Keys ignore case, as clang's lookup and the Mac's file system do.
typedef struct {
    const char *key;
    Words paths; // the first is the one that the key finds
} Mapping;

typedef struct {
    void *tree;
    Mapping **items;
    size_t count;
} HeaderMap;

static HeaderMap by_name;

static int compare_mappings(const void *left, const void *right) {
    return strcasecmp(((const Mapping *)left)->key, ((const Mapping *)right)->key);
}

static Mapping *find(const HeaderMap *map, const char *key) {
    Mapping **slot = (Mapping **)tfind(&(Mapping){.key = key}, &map->tree, compare_mappings);
    return slot ? *slot : NULL;
}

static void add(HeaderMap *map, const char *key, const char *path) {
    Mapping *mapping = find(map, key);
    if (!mapping) {
        mapping = allocated(calloc(1, sizeof *mapping));
        mapping->key = allocated(strdup(key));
        allocated(tsearch(mapping, &map->tree, compare_mappings));
        map->items = (Mapping **)grow((void *)map->items, map->count, sizeof *map->items);
        map->items[map->count++] = mapping;
    }
    words_add(&mapping->paths, path);
}

const char *header_named(const char *name) {
    const Mapping *mapping = find(&by_name, name);
    return mapping ? mapping->paths.items[0] : NULL;
}

// Of several headers with one name, "Library/Header.h" means one in a folder of that name, or else below one.
static const char *best_candidate(const Words *candidates, const char *spelling) {
    const char *tail = format("/%s", spelling), *library = format("/%.*s/", (int)strcspn(spelling, "/"), spelling);
    for (size_t i = 0; i < candidates->count; i++)
        if (ends_with(candidates->items[i], tail)) return candidates->items[i];
    for (size_t i = 0; i < candidates->count; i++)
        if (strcasestr(candidates->items[i], library)) return candidates->items[i];
    return candidates->items[0];
}

// `cursor` is in the text of a file, which this cuts up.
static void add_spellings_in(HeaderMap *map, char *cursor) {
    while (cursor && (cursor = strchr(cursor, '#'))) {
        char *directive = strsep(&cursor, "\r\n");
        for (const char *spelling; (spelling = strsep(&directive, "<>\""));) {
            const Mapping *named = strchr(spelling, '/') ? find(&by_name, basename(spelling)) : NULL;
            if (named && *spelling != '.' && !find(map, spelling))
                add(map, spelling, best_candidate(&named->paths, spelling));
        }
    }
}

static void add_modules_in(HeaderMap *map, const char *text) {
    for (const char *cursor = text; (cursor = strstr(cursor, "@import "));) {
        cursor += strlen("@import ");
        char *name = allocated(strndup(cursor, strcspn(cursor, ";. \r\n"))), *umbrella = format("%s.h", name);
        const char *path = header_named(umbrella);
        if (path && !find(map, name) && !is_among(name, "Foundation CoreFoundation XCTest Dispatch Darwin ObjectiveC"))
            add(map, name, path);
        free(umbrella);
        free(name);
    }
}

// Only an Xcode project knows what its frameworks are called, so the names are taken from the files that import them.
static void read_imports(const char *path, HeaderMap *spellings, HeaderMap *modules) {
    size_t size;
    char *text = read_file(path, MOST_SOURCE_BYTES, &size);
    if (!text) return;
    add_modules_in(modules, text);
    add_spellings_in(spellings, text);
    free(text);
}

// The project's own definition of a module, or null. clang may come across it, and would refuse a second one.
static const char *own_module_map(const Project *project, const char *name) {
    for (size_t i = 0; i < project->resources.count; i++) {
        const char *path = project->resources.items[i];
        size_t size;
        char *text = ends_with(path, "/module.modulemap") ? read_file(path, MOST_SOURCE_BYTES, &size) : NULL;
        // A framework's map needs the layout of a built framework.
        bool defines = text && strstr(text, format("module %s ", name)) && !strstr(text, "framework module");
        free(text);
        if (defines) return path;
    }
    return NULL;
}

// A module is made of a header of ours that imports the project's, so that the project's stay ordinary headers.
static const char *write_module_map(const Mapping *module, const char *folder) {
    const char *stem = format("%s/module-%s", folder, module->key), *path = format("%s.modulemap", stem);
    write_if_changed(format("%s.h", stem), format("#import \"%s\"\n", basename(module->paths.items[0])));
    write_if_changed(path, format("module %s {\n    header \"%s.h\"\n    export *\n}\n", module->key, basename(stem)));
    return path;
}

// The format is that of clang's Lex/HeaderMapTypes.h: this header, a hash table with linear probing, and strings.
typedef struct {
    uint32_t magic;
    uint16_t version, reserved;
    uint32_t strings_offset, entry_count, bucket_count, longest_value;
} MapHeader;

// Positions among the strings. The path is the prefix and then the suffix, and a key of 0 marks an empty bucket.
typedef struct {
    uint32_t key, prefix, suffix;
} MapBucket;

static uint32_t hash_key(const char *key) {
    uint32_t hash = 0;
    for (; *key; key++) hash += (uint32_t)(char)tolower((unsigned char)*key) * 13;
    return hash;
}

static uint32_t add_string(FILE *strings, const char *text) {
    uint32_t position = (uint32_t)ftell(strings);
    fwrite(text, 1, strlen(text) + 1, strings);
    return position;
}

static void write_map(const HeaderMap *map, const char *path) {
    enum { MAGIC = 'h' << 24 | 'm' << 16 | 'a' << 8 | 'p' };
    MapHeader header = {.magic = MAGIC, .version = 1, .entry_count = (uint32_t)map->count, .bucket_count = 1};
    while (header.bucket_count <= 2 * map->count) header.bucket_count *= 2;
    header.strings_offset = (uint32_t)(sizeof header + header.bucket_count * sizeof(MapBucket));
    MapBucket *buckets = allocated(calloc(header.bucket_count, sizeof *buckets));
    char *text;
    size_t text_size;
    FILE *strings = allocated(open_memstream(&text, &text_size));
    uint32_t empty = add_string(strings, "");
    for (size_t i = 0; i < map->count; i++) {
        const Mapping *mapping = map->items[i];
        uint32_t index = hash_key(mapping->key) % header.bucket_count;
        while (buckets[index].key) index = (index + 1) % header.bucket_count;
        buckets[index].key = add_string(strings, mapping->key);
        buckets[index].prefix = empty;
        buckets[index].suffix = add_string(strings, mapping->paths.items[0]);
    }
    fclose(strings);

    char *bytes = allocated(malloc(header.strings_offset + text_size));
    char *end = mempcpy(bytes, &header, sizeof header);
    end = mempcpy(end, buckets, header.bucket_count * sizeof *buckets);
    memcpy(end, text, text_size);
    write_file(path, bytes, header.strings_offset + text_size);
    free(bytes);
    free(text);
    free(buckets);
}

void headers_map(const Project *project, const char *folder, Words *flags) {
    HeaderMap by_spelling = {0}, modules = {0};
    for (size_t i = 0; i < project->headers.count; i++) {
        const char *path = project->headers.items[i];
        add(&by_name, basename(path), path);
        add(&by_spelling, basename(path), path);
    }
    const Words *const importers[] = {&project->headers, &project->sources};
    for (size_t list = 0; list < COUNT_OF(importers); list++)
        for (size_t i = 0; i < importers[list]->count; i++)
            read_imports(importers[list]->items[i], &by_spelling, &modules);

    const char *quoted = format("%s/quoted.hmap", folder), *angled = format("%s/angled.hmap", folder);
    write_map(&by_name, quoted);
    write_map(&by_spelling, angled);
    // The second comes last, so that a project's Time.h or Runtime.h does not hide <sys/time.h> or <objc/runtime.h>.
    WORDS_ADD(flags, format("-iquote%s", quoted), format("-idirafter%s", angled));

    for (size_t i = 0; i < modules.count; i++) {
        const char *own = own_module_map(project, modules.items[i]->key);
        words_add(flags, format("-fmodule-map-file=%s", own ? own : write_module_map(modules.items[i], folder)));
    }
    // What the second map finds counts as a system header, whose changes a cached module would otherwise miss.
    if (modules.count) words_add(flags, "-fmodules-validate-system-headers");
}

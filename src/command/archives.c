#include "archives.h"

#include "files.h"
#include "paths.h"

#include <ar.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_THIN_ARCHIVE_BYTES = 256 << 20 };

static const char thin_magic[] = "!<thin>\n";

static bool elf_defines_class_or_category(Elf *object) {
    size_t names;
    if (elf_getshdrstrndx(object, &names) != 0) return false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(object, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header)) continue;
        // An object of the GNUstep ABI fills each list that it has no use for with a placeholder, in a section group.
        if (header.sh_size == 0 || header.sh_flags & SHF_GROUP) continue;
        const char *name = elf_strptr(object, names, header.sh_name);
        if (name && is_among(name, "__objc_classes __objc_cats objc_classlist objc_catlist")) return true;
    }
    return false;
}

static bool defines_class_or_category(Elf *object) {
    if (elf_kind(object) == ELF_K_ELF) return elf_defines_class_or_category(object);
    // What -flto makes has no sections, but its symbols' names are plain text.
    static const char *const symbols[] = {"._OBJC_INIT_CLASS_", ".objc_category_", "OBJC_LABEL_CLASS_$",
                                          "OBJC_LABEL_CATEGORY_$"};
    size_t size;
    const char *bytes = elf_rawfile(object, &size);
    for (size_t i = 0; bytes && i < COUNT_OF(symbols); i++)
        if (memmem(bytes, size, symbols[i], strlen(symbols[i]))) return true;
    return false;
}

// Returns the path of a copy. Its name is numbered, because members may share a name.
static const char *extract(Elf *member, const char *name) {
    static unsigned count;
    const char *path = temporary_path(format("%u-%s", ++count, strchr(name, '/') ? "member.o" : name));
    size_t size;
    const char *bytes = elf_rawfile(member, &size);
    write_file(path, bytes, size);
    return path;
}

static void add_members(Words *command, int file, Elf *archive) {
    Elf_Cmd next = ELF_C_READ_MMAP;
    for (Elf *member; (member = elf_begin(file, next, archive));) {
        const Elf_Arhdr *header = elf_getarhdr(member);
        bool is_index = !header || header->ar_name[0] == '/';
        if (!is_index && defines_class_or_category(member))
            WORDS_ADD(command, "-Xlinker", extract(member, header->ar_name));
        next = elf_next(member);
        elf_end(member);
    }
}

static void add_object_if_wanted(Words *command, const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) fail("cannot read %s, which a thin archive names: %s", path, strerror(errno));
    Elf *object = elf_begin(file, ELF_C_READ_MMAP, NULL);
    if (object && defines_class_or_category(object)) WORDS_ADD(command, "-Xlinker", path);
    elf_end(object);
    close(file);
}

// A thin archive, which Meson makes and libelf cannot read, holds only an index and then the member "//". That lists
// the paths of the objects, relative to the archive, each followed by "/\n".
static void add_thin_members(Words *command, const char *path) {
    size_t size;
    char *text = read_file(path, MAX_THIN_ARCHIVE_BYTES, &size);
    if (!text) fail("cannot read %s: %s", path, strerror(errno));
    const char *folder = dirname(format("%s", path));
    for (size_t offset = SARMAG; offset + sizeof(struct ar_hdr) <= size;) {
        const struct ar_hdr *header = (const struct ar_hdr *)(text + offset);
        size_t length = strtoul(header->ar_size, NULL, 10);
        offset += sizeof *header;
        if (length > size - offset) break;
        if (!starts_with(header->ar_name, "//")) {
            offset += length + length % 2;
            continue;
        }
        text[offset + length] = '\0';
        for (char *name = text + offset, *end; (end = strstr(name, "/\n")); name = end + strlen("/\n")) {
            *end = '\0';
            add_object_if_wanted(command, name[0] == '/' ? format("%s", name) : format("%s/%s", folder, name));
        }
        break;
    }
    free(text);
}

// The objects go just before their archive, so that the linker does not take them from it as well.
static void add_objective_c_members(Words *command, const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return; // The linker reports it.
    char magic[SARMAG] = {0};
    if (read(file, magic, sizeof magic) == SARMAG && memcmp(magic, thin_magic, SARMAG) == 0) {
        add_thin_members(command, path);
    } else {
        Elf *archive = elf_begin(file, ELF_C_READ_MMAP, NULL);
        if (elf_kind(archive) == ELF_K_AR) add_members(command, file, archive);
        elf_end(archive);
    }
    close(file);
}

static bool exists(const char *path) { return access(path, F_OK) == 0; }

// Returns the archive that -lNAME stands for, or null if that is a shared library or one of the system's.
static const char *find_archive(const char *name, const Job *job, bool prefers_shared) {
    Words folders = {0};
    words_add_all(&folders, job->library_folders.items);
    const char *variable = getenv("LIBRARY_PATH");
    char *rest = format("%s:/usr/local/lib", variable ? variable : "");
    for (const char *folder; (folder = strsep(&rest, ":"));)
        if (*folder) words_add(&folders, folder);

    const char *found = NULL;
    for (size_t i = 0; i < folders.count && !found; i++) {
        const char *folder = folders.items[i];
        if (prefers_shared && exists(format("%s/lib%s.so", folder, name))) break;
        const char *path = name[0] == ':' ? format("%s/%s", folder, name + 1) : format("%s/lib%s.a", folder, name);
        if (exists(path)) found = path;
    }
    free((void *)folders.items);
    return found && ends_with(found, ".a") ? found : NULL;
}

// An archive may be named twice, to resolve a cycle, but its members must be linked once.
static bool is_first_mention(Words *seen, const char *archive) {
    const char *path = realpath(archive, NULL);
    for (size_t i = 0; path && i < seen->count; i++)
        if (strcmp(seen->items[i], path) == 0) return false;
    if (path) words_add(seen, path);
    return true;
}

static void add_whole_archive(Words *command, const char *path) {
    WORDS_ADD(command, "-Wl,--push-state,--whole-archive", "-Xlinker", path, "-Wl,--pop-state");
}

void add_arguments_loading_archives(Words *command, const Words *arguments, const Job *job) {
    elf_version(EV_CURRENT);
    bool links = job->product != PRODUCT_UNLINKED;
    bool prefers_shared = !job->is_static;
    Words seen = {0};
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        const char *value = NULL;
        if (option_takes_value(word) && i + 1 < arguments->count) value = arguments->items[++i];
        if (is_among(word, "-Wl,-ObjC -all_load")) continue;
        // To clang it means that every source is Objective-C, and with no source it would draw a warning.
        if (strcmp(word, "-ObjC") == 0 && job->source_count == 0) continue;
        if (strcmp(word, "-force_load") == 0 && value) {
            if (links && is_first_mention(&seen, value)) add_whole_archive(command, value);
            continue;
        }
        if (strstr(word, "-Bstatic")) prefers_shared = false;
        if (strstr(word, "-Bdynamic")) prefers_shared = true;

        const char *archive = NULL;
        if (links && (job->loads_objective_c || job->loads_all)) {
            if (starts_with(word, "-l")) archive = find_archive(value ? value : word + 2, job, prefers_shared);
            if (word[0] != '-' && ends_with(word, ".a")) archive = word;
        }
        if (archive && is_first_mention(&seen, archive)) {
            if (job->loads_all)
                add_whole_archive(command, archive);
            else
                add_objective_c_members(command, archive);
        }
        WORDS_ADD(command, word, value);
    }
    free((void *)seen.items);
}

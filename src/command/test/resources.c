#include "resources.h"

#include "build_folder.h"
#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A project has one of these for each target. That of the tests says that its product is a bundle.
static bool is_property_list_of_target(const char *path) { return ends_with(path, "Info.plist"); }

static bool describes_bundle(const char *path) {
    enum { MOST_BYTES = 1 << 20 };
    size_t size;
    char *text = read_file(path, MOST_BYTES, &size);
    bool found = text && (strstr(text, "BNDL") || strstr(text, "NSPrincipalClass"));
    free(text);
    return found;
}

static void remove_links(const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries) fail("%s: %s", folder, strerror(errno));
    for (const struct dirent *entry; (entry = readdir(entries));) {
        char *path = format("%s/%s", folder, entry->d_name), target;
        if (readlink(path, &target, 1) > 0) unlink(path);
        free(path);
    }
    closedir(entries);
}

// Of several resources with one name, the first is kept.
static void add_link(const char *target, const char *folder, const char *name) {
    char *link = format("%s/%s", folder, name);
    if (symlink(target, link) != 0 && errno != EEXIST) fail("%s: %s", link, strerror(errno));
    free(link);
}

void resources_link(const Project *project, const char *bundle) {
    const Words *resources = &project->resources;
    const char *folder = format("%s/Resources", bundle), *stamp = format("%s.stamp", folder);
    char *list;
    size_t size;
    FILE *stream = allocated(open_memstream(&list, &size));
    const char *information = "";
    for (size_t i = 0; i < resources->count; i++) {
        const char *path = resources->items[i];
        bool is_information = is_property_list_of_target(path) && describes_bundle(path);
        if (is_information) information = path;
        fprintf(stream, "%d %s\n", is_information, path);
    }
    fclose(stream);
    const char *fingerprint = digest(list);
    free(list);
    if (file_has_text(stamp, fingerprint)) return;

    unlink(stamp);
    make_folder(folder);
    remove_links(folder);
    // Without this file, Base does not take the executable's folder for a bundle.
    const char *property_list = format("%s/Info.plist", folder);
    unlink(property_list);
    if (*information)
        add_link(information, folder, "Info.plist");
    else
        write_if_changed(property_list, "{}\n");
    for (size_t i = 0; i < resources->count; i++) add_link(resources->items[i], folder, basename(resources->items[i]));
    write_if_changed(stamp, fingerprint);
}

#include "environment.h"

#include "files.h"
#include "options.h"
#include "paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Whether make and the shell would both take the path as one word.
static bool suits_make(const char *path) { return !strpbrk(path, " \t\n\"'\\$`&|;<>()*?[]{}!#~%:,="); }

// GNUstep's makefiles quote nothing, so an installation in an awkward place is given a second name. Programs record
// that name, which is why it is not kept in the cache.
static const char *prefix_for_make(void) {
    const char *prefix = prefix_path();
    if (suits_make(prefix)) return prefix;
    const char *folder = user_folder("XDG_STATE_HOME", ".local/state", "prefixes");
    if (!folder || !suits_make(folder))
        fail("gnustep-make cannot take the path %s; move Holdfast, or set $XDG_STATE_HOME to a folder with no space or "
             "punctuation in its path, to hold a link",
             prefix);
    const char *link = format("%s/%s", folder, digest(prefix));
    if (symlink(prefix, link) != 0 && errno != EEXIST) fail("cannot create %s: %s", link, strerror(errno));
    return link;
}

static bool is_first_in(const char *variable, const char *folders) {
    const char *value = getenv(variable);
    return value && starts_with(format("%s:", value), format("%s:", folders));
}

static void print_prepending(const char *variable, const char *folders) {
    if (is_first_in(variable, folders)) return;
    printf("export %s=%s\"${%s:+:$%s}\"\n", variable, folders, variable, variable);
}

int command_env(int argc, char **argv) {
    if (argc > 1) fail("env takes no arguments, so '%s' has no use", argv[1]);
    require_platform("env");
    const char *prefix = prefix_for_make();
    const char *gnustep = format("%s/" HOLDFAST_LIBDIR "/gnustep", prefix);
    printf("export GNUSTEP_MAKEFILES=%s/share/GNUstep/Makefiles\n", gnustep);
    // Another GNUstep's settings would override ours.
    puts("unset GNUSTEP_CONFIG_FILE LIBRARY_COMBO");
    print_prepending("PATH", format("%s/bin", gnustep));
    print_prepending("PKG_CONFIG_PATH", format("%s/lib/pkgconfig:%s/lib/pkgconfig", gnustep, prefix));
    print_prepending("CMAKE_PREFIX_PATH", format("%s/lib/cmake/Holdfast", prefix));
    return EXIT_SUCCESS;
}

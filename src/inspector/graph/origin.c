#include "inspector/graph/origin.h"

#include "common/support.h"

#include <string.h>

Origin library_origin(const char *path) {
    static const char *const system_folders[] = {"/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/"};
    static const char *const platform[] = {"libholdfast-base.",       "libholdfast-platform.", "libgnustep-base.",
                                           "libholdfast-frameworks.", "libdispatch.",          "libXCTest."};
    for (size_t i = 0; i < COUNT_OF(platform); i++)
        if (starts_with(basename(path), platform[i])) return ORIGIN_LIBRARY;
    for (size_t i = 0; i < COUNT_OF(system_folders); i++)
        if (starts_with(path, system_folders[i])) return ORIGIN_LIBRARY;
    return ORIGIN_PROGRAM;
}

bool is_private_class(const char *name, Origin origin) {
    return origin == ORIGIN_LIBRARY && (starts_with(name, "GS") || starts_with(name, "NSConcrete"));
}

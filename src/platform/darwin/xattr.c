// Darwin's calls for extended attributes, on Linux's.
#include <linux/limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/xattr.h>

typedef char LinuxName[XATTR_NAME_MAX + 1];

// Returns false, with errno set, if the attribute cannot exist.
static bool translate(const char *name, uint32_t position, LinuxName translated) {
    if (position != 0) {
        errno = EINVAL;
        return false;
    }
    if (snprintf(translated, sizeof(LinuxName), "user.%s", name) > XATTR_NAME_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

__attribute__((overloadable)) ssize_t getxattr(const char *path, const char *name, void *value, size_t size,
                                               uint32_t position, int options) {
    LinuxName translated;
    if (!translate(name, position, translated)) return -1;
    // Darwin is asked for the size by a null buffer, and Linux by a size of 0.
    if (!value) size = 0;
    if (options & XATTR_NOFOLLOW) return lgetxattr(path, translated, value, size);
    return getxattr(path, translated, value, size);
}

__attribute__((overloadable)) int setxattr(const char *path, const char *name, const void *value, size_t size,
                                           uint32_t position, int options) {
    LinuxName translated;
    if (!translate(name, position, translated)) return -1;
    int flags = options & ~XATTR_NOFOLLOW;
    if (options & XATTR_NOFOLLOW) return lsetxattr(path, translated, value, size, flags);
    return setxattr(path, translated, value, size, flags);
}

__attribute__((overloadable)) int removexattr(const char *path, const char *name, int options) {
    LinuxName translated;
    if (!translate(name, 0, translated)) return -1;
    if (options & XATTR_NOFOLLOW) return lremovexattr(path, translated);
    return removexattr(path, translated);
}

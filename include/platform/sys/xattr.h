// Adds Darwin's forms of the calls for extended attributes, which take more arguments than Linux's. Darwin has no
// namespaces, so they keep every name in Linux's "user." namespace. `position` is for resource forks, and must be 0.
#include_next <sys/xattr.h>

#if !defined(HOLDFAST_SYS_XATTR_H) && defined(__clang__)
#define HOLDFAST_SYS_XATTR_H
#include <errno.h>
#include <stdint.h>

// This differs from Linux's XATTR_CREATE and XATTR_REPLACE, which serve both forms.
#define XATTR_NOFOLLOW 0x100
#ifndef ENOATTR
#define ENOATTR ENODATA
#endif

#define __DARWIN_FORM(result, name, ...)                                                                               \
    extern __attribute__((overloadable)) result name(__VA_ARGS__) __asm__("darwin_" #name)
__DARWIN_FORM(ssize_t, getxattr, const char *path, const char *name, void *value, size_t size, uint32_t position,
              int options);
__DARWIN_FORM(int, setxattr, const char *path, const char *name, const void *value, size_t size, uint32_t position,
              int options);
__DARWIN_FORM(int, removexattr, const char *path, const char *name, int options);
#undef __DARWIN_FORM

#endif

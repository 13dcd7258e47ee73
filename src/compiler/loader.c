// What clang opens for -fpass-plugin. One file serves every clang, so that a flag written into a makefile or a .pc file
// stays right when the compiler changes: it finds which LLVM has loaded it, and hands over to that one's entry point.
#include "loader.h"
#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Only clang calls the entry point. The size of its result differs between versions, so nothing here may.
typedef void EntryPoint(void);
static EntryPoint *entry_point;

char loader_version_prefix[PATH_MAX];

static unsigned llvm_version(void) {
    void (*get_version)(unsigned *, unsigned *, unsigned *) = dlsym(RTLD_DEFAULT, "LLVMGetVersion");
    // That function came with LLVM 16, and this one with 15.
    if (!get_version) return dlsym(RTLD_DEFAULT, "LLVMPointerTypeIsOpaque") ? 15 : 14;
    unsigned major, minor, patch;
    get_version(&major, &minor, &patch);
    return major;
}

static void print_shell_word(const char *word) {
    fputc('\'', stderr);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\''", stderr);
        else
            fputc(*word, stderr);
    }
    fputc('\'', stderr);
}

// clang ignores the reason when a plug-in has no entry point, so the message has to come from here.
__attribute__((noreturn)) static void refuse(const char *folder, unsigned version, const char *reason) {
    char script[PATH_MAX], clang[PATH_MAX] = "clang";
    snprintf(script, sizeof script, "%s/build-plugin", folder);
    realpath("/proc/self/exe", clang);
    fprintf(stderr, "holdfast: there is no plug-in for clang %u (%s)\n", version, reason);
    fprintf(stderr, "Install that LLVM's headers (apt install llvm-%u-dev), and build one with:\n    ", version);
    print_shell_word(script);
    fputc(' ', stderr);
    print_shell_word(clang);
    fputc('\n', stderr);
    _exit(EXIT_FAILURE);
}

__attribute__((constructor)) static void open_entry_point(void) {
    Dl_info self;
    dladdr((const void *)&entry_point, &self);
    char own_path[PATH_MAX] = "";
    realpath(self.dli_fname, own_path);
    const char *folder = dirname(own_path);

    unsigned version = llvm_version();
    snprintf(loader_version_prefix, sizeof loader_version_prefix, "%s/llvm-%u", folder, version);
    char path[sizeof loader_version_prefix + sizeof ".so"];
    snprintf(path, sizeof path, "%s.so", loader_version_prefix);
    void *library = dlopen(path, RTLD_LAZY);
    if (library) entry_point = dlsym(library, "llvmGetPassPluginInfo");
    if (!entry_point) refuse(folder, version, dlerror());
}

// The dynamic linker calls this when clang looks the symbol up, which is after the constructor.
__attribute__((used)) static EntryPoint *resolve_entry_point(void) { return entry_point; }

__attribute__((visibility("default"), ifunc("resolve_entry_point"))) void llvmGetPassPluginInfo(void);

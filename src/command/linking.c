#include "linking.h"

#include "clang.h"
#include "paths.h"
#include "process.h"

#include <stdlib.h>
#include <string.h>

// Unlike -Wl, this leaves commas in a path alone, and unlike a plain input it is not subject to -x.
static void add_for_linker(Words *command, const char *argument) { WORDS_ADD(command, "-Xlinker", argument); }

static void add_run_path(Words *command, const char *folder) {
    if (strchr(folder, ':')) fail("programs cannot load libraries from %s, because the path holds a colon", folder);
    add_for_linker(command, format("-rpath=%s", folder));
}

static void add_platform(Words *command, const BuildOptions *options) {
    if (options->links_xctest) add_for_linker(command, library_path("libXCTest.so"));
    add_for_linker(command, library_path("libholdfast-platform.so"));
    add_for_linker(command, library_path("gnustep/lib/libgnustep-base.so"));
    // GNUmakefile projects, such as AppKit, install their libraries beside Base.
    words_add(command, format("-L%s", library_path("gnustep/lib")));
    add_run_path(command, library_path("gnustep/lib"));
}

static void add_static_runtime(Words *command, const BuildOptions *options, const Job *job) {
    // A process has one runtime, so a library leaves these symbols to the executable that loads it.
    if (job->product == PRODUCT_LIBRARY) return;
    // A library that needs the small base would load its shared form ahead of the executable's copy.
    bool shares_base = job->names_shared_library && !job->is_static;
    words_add(command, "-Wl,--whole-archive");
    if (options->base == BASE_SMALL)
        add_for_linker(command, library_path(shares_base ? "libholdfast-base.so" : "libholdfast-base.a"));
    add_for_linker(command, library_path("libobjc.a"));
    words_add(command, "-Wl,--no-whole-archive");
    // With the runtime's soname, the executable satisfies the libraries that ask for it, and no second copy is loaded.
    if (!job->is_static) WORDS_ADD(command, "-rdynamic", "-Wl,-soname,libobjc.so.4.6");
}

static void add_libraries(Words *command, const BuildOptions *options, const Job *job) {
    // A program can need the base classes without naming any of their symbols, as a short string literal does.
    words_add(command, "-Wl,--push-state,--no-as-needed");
    if (options->base == BASE_PLATFORM) add_platform(command, options);
    if (options->static_runtime || job->is_static) {
        add_static_runtime(command, options, job);
    } else {
        if (options->base == BASE_SMALL) add_for_linker(command, library_path("libholdfast-base.so"));
        add_for_linker(command, library_path("libobjc.so"));
    }
    if (!job->is_static) add_run_path(command, library_path(""));

    // The C library cancels threads with this unwinder, so it must come before the one that libc++ brings.
    if (job->uses_libcxx && !job->is_static) words_add(command, "-lgcc_s");
    // Only the linker can tell whether prebuilt code needs the C++ library. clang reads -lstdc++ as whichever library
    // -stdlib selects.
    if (!job->has_cxx_source) words_add(command, "-Wl,--as-needed");
    if (job_may_need_cxx_library(job) && options->static_cxx_library)
        WORDS_ADD(command, "-Wl,--push-state,-Bstatic", "-lstdc++", "-Wl,--pop-state");
    else if (job_may_need_cxx_library(job))
        words_add(command, "-lstdc++");
    // On Apple's systems, the mathematical functions and BSD's need no flag.
    WORDS_ADD(command, "-Wl,--as-needed", "-lm");
    if (options->base == BASE_PLATFORM) {
        words_add(command, "-l:libbsd.so.0");
        add_for_linker(command, library_path("libholdfast-frameworks.so"));
    }
    words_add(command, "-Wl,--pop-state");
}

// The linker is asked, because any of them may be installed as `ld`.
static bool links_with_lld(const Job *job) {
    Words command = clang_command();
    words_add_all(&command, job->linker_choice.items);
    words_add(&command, "-Wl,--version");
    char *version = NULL, *errors = NULL;
    process_run(&(Process){.arguments = command.items, .output = &version, .errors = &errors});
    bool is_lld = version && strstr(version, "LLD ");
    free(version);
    free(errors);
    free((void *)command.items);
    return is_lld;
}

void add_link_flags(Words *command, const BuildOptions *options, const Job *job) {
    if (job->uses_lto && !options->omits_plugin)
        words_add(command, format("--ld-path=%s", library_path("plugin/link-whole-program")));
    add_for_linker(command, library_path("start.o"));
    // Only start and stop symbols refer to the lists of Apple's ABI, and for lld that is no reason to keep them. The
    // other linkers keep them, and some do not know the option.
    if (job->collects_sections && links_with_lld(job)) words_add(command, "-Wl,-z,nostart-stop-gc");
    // GNU ld would read every library that ours need, only to find that they are complete.
    if (!job->names_shared_library) words_add(command, "-Wl,--allow-shlib-undefined");
    add_libraries(command, options, job);
}

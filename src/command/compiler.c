#include "compiler.h"

#include "hint.h"
#include "job.h"
#include "paths.h"
#include "process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

enum { MAX_FLAGS_BYTES = 1 << 20 };

BuildOptions build_options_take(Words *arguments) {
    BuildOptions options = {.static_runtime = words_take_flag(arguments, "--static-runtime")};
    options.omits_plugin = words_take_flag(arguments, "--no-plugin");
    // clang would take our flags, which follow it, for files.
    if (words_take_flag(arguments, "--")) fail("this command runs no program, so -- has no use");
    for (const char *abi; (abi = words_take_value(arguments, "--abi"));) {
        if (!is_among(abi, "gnustep apple")) fail("unknown ABI '%s': use --abi=gnustep or --abi=apple", abi);
        options.abi = strcmp(abi, "apple") == 0 ? ABI_APPLE : ABI_GNUSTEP;
    }
    if (words_take_flag(arguments, "--no-base")) options.base = BASE_NONE;
    if (words_take_flag(arguments, "--gnustep")) {
        if (options.base == BASE_NONE) fail("--gnustep and --no-base contradict each other");
        options.base = BASE_GNUSTEP;
    }
    // Commands written for other systems name these. Our libraries replace them, and the linker would find GCC's.
    words_take_flag(arguments, "-lobjc");
    if (options.base == BASE_GNUSTEP) words_take_flag(arguments, "-lgnustep-base");
    for (const char *framework; (framework = words_take_value(arguments, "-framework"));) {
        if (!is_among(framework, "Foundation CoreFoundation XCTest"))
            fail("there is no %s framework here; Holdfast has Foundation, CoreFoundation and XCTest", framework);
        if (strcmp(framework, "XCTest") == 0) options.links_xctest = true;
    }
    return options;
}

// As in make, $OBJC may hold several words, such as "ccache clang".
static Words compiler_command(void) {
    Words command = {0};
    const char *chosen = getenv("OBJC");
    static wordexp_t words;
    if (chosen && access(chosen, X_OK) == 0)
        words_add(&command, chosen);
    else if (chosen && wordexp(chosen, &words, WRDE_NOCMD) == 0)
        words_add_all(&command, (const char *const *)words.we_wordv);
    else if (chosen)
        fail("cannot read $OBJC as the words of a command: %s", chosen);
    // `make OBJC="holdfast cc"` exports that setting to us.
    for (size_t i = 0; i < command.count; i++)
        if (strcmp(basename(command.items[i]), "holdfast") == 0) command.count = 0;
    if (command.count == 0) words_add(&command, "clang");
    return command;
}

static void add_gnustep_flags(Words *command) {
    const char *path = library_path("gnustep/flags");
    size_t size;
    char *flags = read_file(path, MAX_FLAGS_BYTES, &size);
    if (!flags) fail("this Holdfast was built without the whole platform (%s: %s)", path, strerror(errno));
    WORDS_ADD(command, "-isystem", format("%s/platform", include_path()));
    WORDS_ADD(command, "-isystem", library_path("gnustep/include"));
    for (char *rest, *flag = strtok_r(flags, "\n", &rest); flag; flag = strtok_r(NULL, "\n", &rest))
        words_add(command, flag);
}

static bool may_need_cxx_library(const Job *job) {
    return (job->has_cxx_source || job->has_prebuilt_code) && !job->omits_cxx_library;
}

// These come before the user's arguments, which can therefore override them.
static void add_compile_flags(Words *command, const BuildOptions *options, const Job *job) {
    words_add(command, options->abi == ABI_APPLE ? "-fobjc-runtime=macosx-10.15" : "-fobjc-runtime=gnustep-2.2");
    if (!options->omits_plugin) words_add(command, format("-fpass-plugin=%s", library_path("plugin/holdfast.so")));
    // As in Xcode, __weak also works without ARC.
    WORDS_ADD(command, "-fobjc-arc", "-fobjc-weak", "-fblocks");
    // This saves a jump on the way to a shared runtime, but would make some calls to a static one indirect.
    if (!options->static_runtime) words_add(command, "-fno-plt");
    // Debian 12's Valgrind gives up on clang's DWARF 5.
    words_add(command, "-fdebug-default-version=4");
    if (job->product == PRODUCT_LIBRARY) words_add(command, "-fPIC");
    if (may_need_cxx_library(job)) words_add(command, "-fsanitize-link-c++-runtime");
    if (options->base == BASE_GNUSTEP) add_gnustep_flags(command);
    WORDS_ADD(command, "-isystem", include_path());
    // clang writes its messages to us, so it cannot see the terminal.
    if (wants_colour(stderr)) words_add(command, "-fcolor-diagnostics");
}

// Unlike -Wl, this leaves commas in a path alone, and unlike a plain input it is not subject to -x.
static void add_for_linker(Words *command, const char *argument) { WORDS_ADD(command, "-Xlinker", argument); }

static void add_run_path(Words *command, const char *folder) {
    if (strchr(folder, ':')) fail("programs cannot load libraries from %s, because the path holds a colon", folder);
    add_for_linker(command, format("-rpath=%s", folder));
}

static void add_static_runtime(Words *command, const BuildOptions *options, const Job *job) {
    // A process has one runtime, so a library leaves these symbols to the executable that loads it.
    if (job->product == PRODUCT_LIBRARY) return;
    // A library that needs the base classes would load their shared form ahead of the executable's copy.
    bool shares_base = job->may_load_base && !job->is_static;
    words_add(command, "-Wl,--whole-archive");
    if (options->base == BASE_BUILT_IN)
        add_for_linker(command, library_path(shares_base ? "libholdfast-base.so" : "libholdfast-base.a"));
    add_for_linker(command, library_path("libobjc.a"));
    words_add(command, "-Wl,--no-whole-archive");
    // With the runtime's soname, the executable satisfies the libraries that ask for it, and no second copy is loaded.
    if (!job->is_static) WORDS_ADD(command, "-rdynamic", "-Wl,-soname,libobjc.so.4.6");
}

static void add_libraries(Words *command, const BuildOptions *options, const Job *job) {
    // A program can need the base classes without naming any of their symbols, as a short string literal does.
    words_add(command, "-Wl,--push-state,--no-as-needed");
    if (options->base == BASE_GNUSTEP) {
        if (job->is_static) fail("--gnustep cannot be used with -static: GNUstep Base is a shared library");
        if (options->links_xctest) add_for_linker(command, library_path("libXCTest.so"));
        add_for_linker(command, library_path("libholdfast-platform.so"));
        add_for_linker(command, library_path("gnustep/lib/libgnustep-base.so"));
        words_add(command, format("-L%s", library_path("")));
        words_add(command, format("-L%s", library_path("gnustep/lib")));
        add_run_path(command, library_path("gnustep/lib"));
    }
    if (options->static_runtime || job->is_static) {
        add_static_runtime(command, options, job);
    } else {
        if (options->base == BASE_BUILT_IN) add_for_linker(command, library_path("libholdfast-base.so"));
        add_for_linker(command, library_path("libobjc.so"));
    }
    if (!job->is_static) add_run_path(command, library_path(""));

    // The C library cancels threads with this unwinder, so it must come before the one that libc++ brings.
    if (job->uses_libcxx && !job->is_static) words_add(command, "-lgcc_s");
    // Only the linker can tell whether prebuilt code needs the C++ library. clang reads -lstdc++ as whichever library
    // -stdlib selects.
    if (!job->has_cxx_source) words_add(command, "-Wl,--as-needed");
    if (may_need_cxx_library(job)) words_add(command, "-lstdc++");
    // On Apple's systems, the mathematical functions and BSD's need no flag.
    WORDS_ADD(command, "-Wl,--as-needed", "-lm");
    if (options->base == BASE_GNUSTEP) words_add(command, "-l:libbsd.so.0");
    words_add(command, "-Wl,--pop-state");
}

static void add_link_flags(Words *command, const BuildOptions *options, const Job *job) {
    add_for_linker(command, library_path("start.o"));
    // Only start and stop symbols refer to the lists of Apple's ABI, and for lld's --gc-sections that is not enough.
    // gold keeps the lists and does not know the option.
    if (!job->uses_gold) words_add(command, "-Wl,-z,nostart-stop-gc");
    add_libraries(command, options, job);
}

Words compile_command(const BuildOptions *options, const Words *arguments) {
    Job job = job_from_arguments(arguments);
    Words command = compiler_command();
    words_add(&command, "--start-no-unused-arguments");
    add_compile_flags(&command, options, &job);
    words_add(&command, "--end-no-unused-arguments");
    words_add_all(&command, arguments->items);
    if (job.product != PRODUCT_UNLINKED) add_link_flags(&command, options, &job);
    return command;
}

void compile(const BuildOptions *options, const Words *arguments, const char *const *environment) {
    Words command = compile_command(options, arguments);
    Hint hint = {0};
    int status = process_run(&(Process){command.items, environment, hint_read_line, &hint});
    if (status < 0)
        fail("cannot run the compiler '%s': %s\nInstall clang 14 or later (apt install clang), or name one in $OBJC.",
             command.items[0], strerror(errno));
    const char *compiler = command.items[0];
    free((void *)command.items);
    if (status == 0) return;
    if (hint.needs_clang) fail("'%s' is not clang 14 or later; name one in $OBJC", compiler);
    hint_print(&hint, options->base == BASE_BUILT_IN);
    exit_like(status);
}

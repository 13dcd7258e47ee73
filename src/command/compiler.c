#include "compiler.h"

#include "archives.h"
#include "clang.h"
#include "hint.h"
#include "linking.h"
#include "paths.h"
#include "process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

const char *const module_flags[] = {"-fmodules", "-fcxx-modules", NULL};

static void add_platform_flags(Words *command, const Job *job) {
    WORDS_ADD(command, "-isystem", format("%s/platform", include_path()));
    WORDS_ADD(command, "-isystem", library_path("gnustep/include"));
    WORDS_ADD(command, HOLDFAST_PLATFORM_FLAGS);
    // clang 22 makes this an error, while code for the Mac was written under a warning. -Werror would not undo it.
    if (!job->forbids_warnings) words_add(command, "-Wno-error=incompatible-pointer-types");
}

// These come before the user's arguments, which can therefore override them.
static void add_compile_flags(Words *command, const BuildOptions *options, const Job *job) {
    words_add(command, options->abi == ABI_APPLE ? "-fobjc-runtime=macosx-10.15" : "-fobjc-runtime=gnustep-2.2");
    // As in Xcode, __weak also works without ARC.
    WORDS_ADD(command, "-fobjc-arc", "-fobjc-weak", "-fblocks");
    // Otherwise an exception leaks what the strong variables of each frame that it leaves refer to.
    words_add(command, "-fobjc-arc-exceptions");
    if (!options->omits_plugin) words_add(command, format("-fpass-plugin=%s", library_path("plugin/holdfast.so")));
    // This saves a jump on the way to a shared runtime, but would make some calls to a static one indirect.
    if (!options->static_runtime) words_add(command, "-fno-plt");
    // Debian 12's Valgrind gives up on clang's DWARF 5.
    words_add(command, "-fdebug-default-version=4");
    if (job->product == PRODUCT_LIBRARY) words_add(command, "-fPIC");
    if (job_may_need_cxx_library(job)) words_add(command, "-fsanitize-link-c++-runtime");
    if (options->base == BASE_PLATFORM) add_platform_flags(command, job);
    WORDS_ADD(command, "-isystem", include_path());
    // clang writes its messages to us, so it cannot see the terminal.
    if (wants_colour(stderr)) words_add(command, "-fcolor-diagnostics");
}

Words compile_command(const BuildOptions *options, const Words *arguments) {
    Job job = job_from_arguments(arguments);
    Words command = clang_command();
    words_add(&command, "--start-no-unused-arguments");
    add_compile_flags(&command, options, &job);
    words_add(&command, "--end-no-unused-arguments");
    add_arguments_loading_archives(&command, arguments, &job);
    if (job.product != PRODUCT_UNLINKED) add_link_flags(&command, options, &job);
    return command;
}

typedef struct {
    int status;     // The wait status.
    char *messages; // What clang and the linker wrote to standard error. The caller frees it.
} Attempt;

static Attempt run_clang(const BuildOptions *options, const Words *arguments, const char *const *environment) {
    Words command = compile_command(options, arguments);
    Attempt attempt = {0};
    Process clang = {.arguments = command.items, .environment = environment, .errors = &attempt.messages};
    attempt.status = process_run(&clang);
    if (attempt.status < 0)
        fail("cannot run the compiler '%s': %s\nInstall clang 14 or later (apt install clang), or name one in $OBJC.",
             command.items[0], strerror(errno));
    if (attempt.status != 0 && hint_compiler_is_unsuitable(attempt.messages))
        fail("'%s' is not clang 14 or later; name one in $OBJC", command.items[0]);
    free((void *)command.items);
    return attempt;
}

// Modules, and the headers that stand for UIKit's and AppKit's, change what a program sees, so only one that asks for
// them gets them. The import may be in any header, and only clang can tell. Returns whether it added any flags.
static bool add_flags_asked_for(Words *flags, const Attempt *attempt) {
    size_t count = flags->count;
    if (hint_needs_modules(attempt->messages)) words_add_all(flags, module_flags);
    if (hint_needs_interface_kit(attempt->messages))
        WORDS_ADD(flags, "-idirafter", format("%s/platform/habitual", include_path()));
    return flags->count > count;
}

static Attempt run_clang_as_asked(const BuildOptions *options, const Words *arguments, const char *const *environment) {
    enum { MOST_RETRIES = 2 }; // one for each of the two
    Attempt attempt = run_clang(options, arguments, environment);
    if (options->base != BASE_PLATFORM || job_from_arguments(arguments).reads_standard_input) return attempt;
    Words flags = {0};
    for (int i = 0; i < MOST_RETRIES && attempt.status != 0 && add_flags_asked_for(&flags, &attempt); i++) {
        Words all = {0};
        words_add_all(&all, flags.items);
        words_add_all(&all, arguments->items);
        free(attempt.messages);
        attempt = run_clang(options, &all, environment);
        free((void *)all.items);
    }
    free((void *)flags.items);
    return attempt;
}

// A program that brings its own NSArray, say, was written for the small base. Everything in a process must agree on the
// base, so this is decided here only for a whole program.
static bool should_retry_on_small_base(const Attempt *attempt, const BuildOptions *options, const Words *arguments) {
    if (attempt->status == 0 || options->base != BASE_PLATFORM || options->names_base || options->links_xctest)
        return false;
    Job job = job_from_arguments(arguments);
    bool is_whole_program =
        job.product == PRODUCT_EXECUTABLE && job.source_count == job.inputs.count && !job.names_shared_library;
    return is_whole_program && !job.reads_standard_input && hint_redefines_platform(attempt->messages);
}

void compile(const BuildOptions *options, const Words *arguments, const char *const *environment) {
    Attempt attempt = run_clang_as_asked(options, arguments, environment);
    if (should_retry_on_small_base(&attempt, options, arguments)) {
        BuildOptions small = *options;
        small.base = BASE_SMALL;
        if (try_compile(&small, arguments, environment)) {
            free(attempt.messages);
            return;
        }
    }
    fputs(attempt.messages, stderr);
    if (attempt.status != 0) {
        hint_print(attempt.messages, options);
        exit_like(attempt.status);
    }
    free(attempt.messages);
}

bool try_compile(const BuildOptions *options, const Words *arguments, const char *const *environment) {
    Attempt attempt = run_clang(options, arguments, environment);
    // The user has interrupted it.
    if (WIFSIGNALED(attempt.status)) exit_like(attempt.status);
    if (attempt.status == 0) fputs(attempt.messages, stderr);
    free(attempt.messages);
    return attempt.status == 0;
}

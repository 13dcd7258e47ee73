#include "options.h"

#include "job.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_platform(void) { return access(library_path("libholdfast-platform.so"), F_OK) == 0; }

void require_platform(const char *user) {
    if (has_platform()) return;
    fail("%s needs the whole platform, but %s was built without it", user, prefix_path());
}

static Abi take_abi(Words *arguments) {
    Abi abi = ABI_GNUSTEP;
    for (const char *name; (name = words_take_value(arguments, "--abi"));) {
        if (!is_among(name, "gnustep apple")) fail("unknown ABI '%s': use --abi=gnustep or --abi=apple", name);
        abi = strcmp(name, "apple") == 0 ? ABI_APPLE : ABI_GNUSTEP;
    }
    return abi;
}

// Returns the option that names a base, or null.
static const char *take_base_option(Words *arguments) {
    static const char *const names[] = {"--gnustep", "--small-base", "--no-base"};
    const char *found = NULL;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!words_take_flag(arguments, names[i])) continue;
        if (found) fail("%s and %s contradict each other", found, names[i]);
        found = names[i];
    }
    return found;
}

static void take_base(BuildOptions *options, Words *arguments) {
    const char *option = take_base_option(arguments);
    options->names_base = option != NULL;
    bool is_static = job_from_arguments(arguments).is_static;
    if (option && strcmp(option, "--no-base") == 0) {
        options->base = BASE_NONE;
    } else if (option && strcmp(option, "--gnustep") == 0) {
        require_platform(option);
        if (is_static) fail("--gnustep cannot be used with -static: GNUstep Base is a shared library");
    } else if (!has_platform()) {
        options->small_base_reason = "this Holdfast was built without the whole platform";
    } else if (is_static) {
        options->small_base_reason = "for the whole platform, drop -static";
    } else if (option) {
        options->small_base_reason = "for the whole platform, drop --small-base";
    }
    if (options->small_base_reason) options->base = BASE_SMALL;
}

static void take_frameworks(BuildOptions *options, Words *arguments) {
    const char *name;
    while ((name = words_take_value(arguments, "-framework"))) {
        if (!is_among(name, "Foundation CoreFoundation CoreData CoreGraphics QuartzCore XCTest"))
            fail("there is no %s framework here; Holdfast has Foundation, CoreFoundation, XCTest and parts of "
                 "CoreData, CoreGraphics and QuartzCore",
                 name);
        if (strcmp(name, "XCTest") != 0) continue;
        if (options->base == BASE_SMALL) fail("the small base has no XCTest; %s", options->small_base_reason);
        if (options->base == BASE_NONE) fail("-framework XCTest and --no-base contradict each other");
        options->links_xctest = true;
    }
}

// Adds the pieces of a -Wl,A,B as arguments of their own, if any of them is an option that only Apple's linker knows.
static void add_linker_list(Words *result, const char *list) {
    Words pieces = {0};
    bool has_apple_option = false;
    bool is_value = false;
    char *rest = format("%s", list + strlen("-Wl,"));
    for (const char *piece; (piece = strsep(&rest, ","));) {
        bool stands_alone = is_value || is_among(piece, "-all_load -force_load -framework -dead_strip");
        words_add(&pieces, stands_alone ? piece : format("-Wl,%s", piece));
        has_apple_option |= stands_alone || strcmp(piece, "-ObjC") == 0;
        is_value = !is_value && is_among(piece, "-force_load -framework");
    }
    if (has_apple_option)
        words_add_all(result, pieces.items);
    else
        words_add(result, list);
    free((void *)pieces.items);
}

// Gives each option of Apple's linker one spelling. That of -ObjC is -Wl,-ObjC, since the bare option also tells clang
// that every source is Objective-C.
static void unwrap_apple_linker_options(Words *arguments) {
    Words result = {0};
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        const char *next = i + 1 < arguments->count ? arguments->items[i + 1] : "";
        if (strcmp(word, "-Xlinker") == 0 && is_among(next, "-ObjC -all_load -dead_strip"))
            add_linker_list(&result, format("-Wl,%s", arguments->items[++i]));
        else if (starts_with(word, "-Wl,"))
            add_linker_list(&result, word);
        else
            words_add(&result, word);
    }
    free((void *)arguments->items);
    *arguments = result;
}

// Xcode and CMake put long command lines into response files. Those are left to clang unless we must see inside.
static void open_response_files(Words *arguments) {
    Words expanded = expand_response_files(arguments);
    for (size_t i = 0; i < expanded.count; i++) {
        const char *word = expanded.items[i];
        bool is_ours = strstr(word, "-framework") || strstr(word, "-ObjC") || strstr(word, "-all_load") ||
                       strstr(word, "-force_load");
        if (!is_ours) continue;
        *arguments = expanded;
        return;
    }
}

// clang 14's old pass manager ignores plug-ins, and selectors would silently compare unequal.
static void refuse_old_pass_manager(const Words *arguments) {
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if (is_among(word, "-flegacy-pass-manager -fno-experimental-new-pass-manager"))
            fail("with %s, clang would not run Holdfast's plug-in; drop it, or add --no-plugin", word);
    }
}

BuildOptions build_options_take(Words *arguments) {
    // clang would take our flags, which follow it, for files.
    if (words_take_flag(arguments, "--")) fail("this command runs no program, so -- has no use");
    open_response_files(arguments);
    unwrap_apple_linker_options(arguments);

    BuildOptions options = {0};
    options.static_runtime = words_take_flag(arguments, "--static-runtime");
    options.omits_plugin = words_take_flag(arguments, "--no-plugin");
    if (!options.omits_plugin) refuse_old_pass_manager(arguments);
    options.static_cxx_library = words_take_flag(arguments, "-static-libstdc++");
    options.abi = take_abi(arguments);
    take_base(&options, arguments);
    take_frameworks(&options, arguments);
    if (words_take_flag(arguments, "-dead_strip")) words_add(arguments, "-Wl,--gc-sections");
    if (words_take_flag(arguments, "-dynamiclib")) words_add(arguments, "-shared");

    // These would override our choice of ABI with one that has no ARC.
    words_take_flag(arguments, "-fgnu-runtime");
    words_take_flag(arguments, "-fnext-runtime");
    // Commands written for other systems name these. Our libraries replace them, and the linker would find GCC's.
    words_take_flag(arguments, "-lobjc");
    words_take_flag(arguments, "-lSystem");
    if (options.base == BASE_PLATFORM) {
        words_take_flag(arguments, "-lgnustep-base");
        words_take_flag(arguments, "-ldispatch");
    }
    return options;
}

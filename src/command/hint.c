#include "hint.h"

#include "paths.h"

#include <regex.h>
#include <string.h>

// A name with a prefix that Apple's libraries use.
#define NAME "((k?(NS|CF|CG|CC|UI|OS|Sec)[A-Z]|XCT|CC_|OS_|DISPATCH_|dispatch_|os_|mach_|xpc_|vm_|sysctl)[A-Za-z0-9_]*)"
// A header in a framework, or in one of Darwin's folders.
#define HEADER                                                                                                         \
    "((Foundation|GNUstepBase|AppKit|UIKit|Cocoa|Carbon|Core[A-Z][A-Za-z]*|CFNetwork|CommonCrypto|Security|IOKit|"     \
    "SystemConfiguration|ApplicationServices|AVFoundation|AudioToolbox|Accelerate|ImageIO|Metal|Network|QuartzCore|"   \
    "WebKit|XCTest|dispatch|libkern|mach|mach-o|malloc|os|xpc)/[^']*)"

// Each pattern's group with the given number is what is missing.
static const struct {
    const char *pattern;
    size_t group;
} missing_patterns[] = {
    {"'" HEADER "' file not found", 1},
    {"module '([A-Z][A-Za-z]*)' not found", 1},
    {"(undeclared identifier|unknown type name|unknown receiver|declaration for|protocol named|undeclared function) "
     "'" NAME,
     2},
    {"receiver (type )?'" NAME "' for [a-z]* message is a forward declaration", 2},
    {"@interface for 'NS[^']*' declares the selector '([^']*)", 1},
    {"property '([^']*)' not found on object of type 'NS", 1},
    {NAME " must be available to use", 1},
    // This error names nothing, but the source line that clang quotes next does.
    {"expected a type[^\n]*\n[^\n]*\\([a-z_ ]*" NAME, 1},
    {"undefined (reference to|symbol:) [`']?[._A-Z]*OBJC_[A-Z_]*CLASS_[$_]*" NAME, 2},
    {"undefined (reference to|symbol:) [`']?" NAME, 2},
};

static const char written_before_arc[] =
    "ARC forbids (explicit message send|implementation of|use of)|not available (in|with) automatic reference counting";

enum { MAX_GROUPS = 8 };

// Returns where the group matches, or a match that starts at -1.
static regmatch_t search(const char *pattern, size_t group, const char *text) {
    regex_t expression;
    if (regcomp(&expression, pattern, REG_EXTENDED | REG_NEWLINE) != 0) fail("out of memory");
    regmatch_t groups[MAX_GROUPS];
    bool is_found = regexec(&expression, text, MAX_GROUPS, groups, 0) == 0;
    regfree(&expression);
    return is_found ? groups[group] : (regmatch_t){-1, -1};
}

static bool mentions(const char *messages, const char *pattern) { return search(pattern, 0, messages).rm_so >= 0; }

// Returns the first thing that the errors show to be missing, or null. Later errors may only follow from it.
static const char *first_missing(const char *messages) {
    regmatch_t first = {-1, -1};
    for (size_t i = 0; i < COUNT_OF(missing_patterns); i++) {
        regmatch_t found = search(missing_patterns[i].pattern, missing_patterns[i].group, messages);
        if (found.rm_so >= 0 && (first.rm_so < 0 || found.rm_so < first.rm_so)) first = found;
    }
    if (first.rm_so < 0) return NULL;
    return format("%.*s", (int)(first.rm_eo - first.rm_so), messages + first.rm_so);
}

bool hint_compiler_is_unsuitable(const char *messages) {
    return mentions(messages, "error.*(unrecognized|unsupported|unknown).*--start-no-unused-arguments");
}

bool hint_needs_modules(const char *messages) {
    return mentions(messages, "'@import' when (C\\+\\+ )?modules are disabled");
}

bool hint_needs_interface_kit(const char *messages) {
    return mentions(messages, "'(UIKit/UIKit|AppKit/AppKit)\\.h' file not found");
}

bool hint_redefines_platform(const char *messages) {
    return mentions(messages,
                    "error.*(duplicate interface definition for class|redefinition of|conflicting types for) '" NAME);
}

static void print_missing(const char *messages, const BuildOptions *options) {
    const char *missing = hint_needs_modules(messages) ? "modules" : first_missing(messages);
    if (!missing || options->base == BASE_NONE) return;
    if (options->base == BASE_SMALL)
        fprintf(stderr, "holdfast: the small base does not include %s; %s\n", missing, options->small_base_reason);
    else if (hint_needs_modules(messages))
        fputs("holdfast: @import needs -fmodules\n", stderr);
    else
        fprintf(stderr,
                "holdfast: if %s is Apple's, then either its header is not imported or Holdfast lacks it; "
                "%s/share/doc/holdfast/docs/platform.md lists what is there\n",
                missing, prefix_path());
}

void hint_print(const char *messages, const BuildOptions *options) {
    if (mentions(messages, written_before_arc))
        fputs("holdfast: ARC is on by default; if this code counts references by hand, add -fno-objc-arc\n", stderr);
    if (options->base == BASE_PLATFORM && hint_redefines_platform(messages))
        fputs("holdfast: the whole platform defines that already; to use your own in its place, add --small-base\n",
              stderr);
    else
        print_missing(messages, options);
}

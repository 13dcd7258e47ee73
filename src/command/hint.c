#include "hint.h"

#include "common/support.h"

#include <regex.h>
#include <string.h>

#define NAME "(NS[A-Z][A-Za-z0-9_]*)"

// The last group of each pattern is what is missing.
static const char *const patterns[] = {
    "'(Foundation/[^']*|GNUstepBase/[^']*)' file not found",
    "(undeclared identifier|unknown type name|unknown receiver|declaration for|protocol named|undeclared function) "
    "'" NAME,
    "receiver (type )?'" NAME "' for [a-z]* message is a forward declaration",
    "@interface for '" NAME "' declares the selector '([^']*)",
    NAME " must be available to use",
    "undefined (reference to|symbol:) [`']?[._A-Z]*OBJC_[A-Z_]*CLASS_[$_]*" NAME,
    "undefined (reference to|symbol:) [`']?" NAME,
};

static const char needs_libdispatch[] =
    "the dispatch functions are in libdispatch, a separate library; see gnustep.md in the manual";

static const struct {
    const char *words, *cure;
} known_errors[] = {
    {"Cannot select: intrinsic %llvm.objc.",
     "this LLVM cannot optimise ARC code as it links; drop -flto, or use clang 22"},
    {"'@import' when modules are disabled", "there are no modules here; write #import <Foundation/Foundation.h>"},
    {"'dispatch/dispatch.h' file not found", needs_libdispatch},
    {"unknown type name 'dispatch_", needs_libdispatch},
    {"undeclared identifier 'dispatch_", needs_libdispatch},
    {"undefined reference to `dispatch_", needs_libdispatch},
};

static char *match(const char *pattern, const char *line) {
    regex_t expression;
    if (regcomp(&expression, pattern, REG_EXTENDED) != 0) fail("out of memory");
    regmatch_t groups[3];
    char *found = NULL;
    if (regexec(&expression, line, COUNT_OF(groups), groups, 0) == 0) {
        regmatch_t name = groups[expression.re_nsub];
        found = format("%.*s", (int)(name.rm_eo - name.rm_so), line + name.rm_so);
    }
    regfree(&expression);
    return found;
}

void hint_read_line(const char *line, void *context) {
    Hint *hint = context;
    hint->needs_clang |= strstr(line, "error") && strstr(line, "--start-no-unused-arguments");
    for (size_t i = 0; i < COUNT_OF(known_errors) && !hint->cure; i++)
        if (strstr(line, known_errors[i].words)) hint->cure = known_errors[i].cure;
    if (hint->missing) return;
    if (hint->awaits_source) hint->missing = match("\\([a-z_ ]*" NAME, line);
    hint->awaits_source = strstr(line, "expected a type") != NULL;
    if (!strstr(line, "error") && !strstr(line, "undefined")) return;
    for (size_t i = 0; i < COUNT_OF(patterns) && !hint->missing; i++) hint->missing = match(patterns[i], line);
}

void hint_print(const Hint *hint, bool has_built_in_base) {
    if (hint->cure) fprintf(stderr, "holdfast: %s\n", hint->cure);
    if (hint->missing && has_built_in_base)
        fprintf(stderr, "holdfast: the built-in base classes do not include %s; for all of Foundation, add --gnustep\n",
                hint->missing);
}

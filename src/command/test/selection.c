#include "selection.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

// A test that is made at run time may have wildcards in its name.
static bool matches(const char *pattern, const char *name) {
    return strcmp(pattern, name) == 0 || fnmatch(pattern, name, 0) == 0;
}

// Marks each of the patterns that match.
static bool matches_any(const Words *patterns, bool *has_matched, const char *class_name, const char *test) {
    if (patterns->count == 0) return false;
    char *full_name = format("%s/%s", class_name, method_of(test));
    bool found = false;
    for (size_t i = 0; i < patterns->count; i++) {
        const char *pattern = patterns->items[i];
        if (!matches(pattern, strchr(pattern, '/') ? full_name : class_name)) continue;
        found = true;
        if (has_matched) has_matched[i] = true;
    }
    free(full_name);
    return found;
}

void select_tests(const TestOptions *options, Results *results) {
    if (results->suite_count == 0) fail("found no test: that is a method - (void)test... of a subclass of XCTestCase");
    bool *has_matched = allocated(calloc(options->filters.count + 1, sizeof(bool)));
    size_t kept = 0;
    for (size_t i = 0; i < results->suite_count; i++) {
        Suite suite = results->suites[i];
        Words wanted = {0};
        for (const char **test = suite.pending.items; test < suite.pending.items + suite.pending.count; test++) {
            if (options->filters.count && !matches_any(&options->filters, has_matched, suite.class_name, *test))
                continue;
            if (!matches_any(&options->skips, NULL, suite.class_name, *test)) words_add(&wanted, *test);
        }
        free((void *)suite.pending.items);
        suite.pending = wanted;
        results->test_count += wanted.count;
        if (wanted.count) results->suites[kept++] = suite;
    }
    results->suite_count = kept;
    for (size_t i = 0; i < options->filters.count; i++)
        if (!has_matched[i]) fail("no test matches --filter '%s'; --list shows them all", options->filters.items[i]);
    free(has_matched);
    if (kept == 0) fail("--skip leaves no test to run");
}

#include "test.h"

#include "build.h"
#include "console.h"
#include "junit.h"
#include "schedule.h"

#include <stdlib.h>
#include <string.h>

int command_test(int argc, char **argv) {
    TestOptions options = test_options_parse(argc, argv);
    // Opened first, so that a bad path costs no run and a failed build leaves no older results behind.
    FILE *junit = options.junit && !options.lists ? junit_open(options.junit) : NULL;
    const char *executable = options.executable ? options.executable : build_tests(&options);

    Results results = {.name = format("%s.xctest", basename(executable))};
    run_tests(&options, executable, &results);
    if (options.lists) {
        console_list(&results);
        return EXIT_SUCCESS;
    }
    console_finish(&results);
    if (junit) junit_write(junit, options.junit, &results);
    if (results_totals(&results).failures) return EXIT_FAILURE;
    return results.is_incomplete ? EXIT_TROUBLE : EXIT_SUCCESS;
}

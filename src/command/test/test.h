// `holdfast test`: builds XCTest suites, runs them in worker processes, and reports as Xcode does.
#pragma once

#define TEST_HELP                                                                                                      \
    "  --filter NAME       Run only Class or Class/method; may have wildcards, and be repeated\n"                      \
    "  --skip NAME         Leave out Class or Class/method, likewise\n"                                                \
    "  --list              List the tests and run none\n"                                                              \
    "  -j [N]              Run classes in N processes (default: one for each core)\n"                                  \
    "  --timeout SECONDS   Fail a test that takes longer (default: 60; 0 for no limit)\n"                              \
    "  --junit FILE        Also write the results as JUnit XML\n"                                                      \
    "  --leaks             Fail each test that leaves a retain cycle\n"                                                \
    "  --check             Fail each test that uses a dead object\n"                                                   \
    "  --exclude PATTERN   Leave out the files and folders that match\n"                                               \
    "  --no-arc PATTERN    Compile the files that match without ARC\n"                                                 \
    "  --flag-for P=FLAG   Give clang the flag for the files that match the pattern P\n"                               \
    "  --prefix-header H   Include the header H before each source\n"                                                  \
    "  --build-dir FOLDER  Keep what is built there (default: .holdfast-test)\n"

int command_test(int argc, char **argv);

// The holdfast command: picks the subcommand, and holds the two that only build and run.
#include "command/heap/heap.h"
#include "compiler.h"
#include "environment.h"
#include "explain/explain.h"
#include "inspect/inspect.h"
#include "process.h"
#include "program.h"
#include "test/test.h"

#include <stdlib.h>
#include <string.h>

static int command_cc(int argc, char **argv) {
    (void)argc;
    Words arguments = {0};
    words_add_all(&arguments, (const char *const *)argv + 1);
    BuildOptions options = build_options_take(&arguments);
    compile(&options, &arguments, NULL);
    return EXIT_SUCCESS;
}

static int command_run(int argc, char **argv) {
    Program program = program_parse(argc, argv);
    program_build(&program, NULL);
    exit_like(program_run(&program, NULL));
}

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv); // argv[0] is the subcommand's name.
    const char *operands;
    const char *summary;
    const char *options; // Lines of help for the options that only this subcommand has. Null if it takes none at all.
} Subcommand;

static const Subcommand subcommands[] = {
    {"cc", command_cc, "ARG...", "Run clang with Holdfast's flags and libraries", ""},
    {"run", command_run, "FILE... [-- ARG...]", "Build a program and run it", ""},
    {"env", command_env, "", "Print the settings for GNUmakefile projects: eval \"$(holdfast env)\"", NULL},
    {"explain", command_explain, "FILE...", "Show the runtime calls that clang inserts under each line",
     "  -O2                 Show what the optimisers did to each call, and why a send was left\n"
     "  -flto               With -O2, optimise the files together\n"
     "  --sends             Show message sends too\n"
     "  --json              Write JSON\n"},
    {"trace", command_trace, "FILE... [-- ARG...]", "Tell each object's life as it happens", TRACE_HELP},
    {"leaks", command_leaks, "FILE... [-- ARG...]", "Report retain cycles and other leaks at exit", LEAKS_HELP},
    {"check", command_check, "FILE... [-- ARG...]", "Stop at the first use of a dead object", CHECK_HELP},
    {"heap", command_heap, "PID|CORE", "Show what a running program has on its heap, and who holds it", HEAP_HELP},
    {"test", command_test, "FILE-OR-FOLDER...", "Build and run XCTest suites", TEST_HELP},
};

static const char shared_help[] =
    "  --gnustep           Use the whole platform: Foundation, libdispatch and Darwin's headers (the default)\n"
    "  --small-base        Use only the built-in NSObject, strings and NSLog, as -static does\n"
    "  --no-base           Use the runtime alone, for programs with a root class of their own\n"
    "  --abi=apple         Compile for Apple's ABI instead of GNUstep's\n"
    "  --no-plugin         Compile as for libobjc2, without the clang plug-in: == does not compare selectors\n"
    "  --static-runtime    Link the runtime into the executable, which makes calls to it direct\n"
    "\n"
    "Other options go to clang. ARC and blocks are on; -fno-objc-arc turns ARC off.\n"
    "$OBJC names the compiler (default: clang).\n";

static void print_help(FILE *stream) {
    fputs("Usage: holdfast COMMAND [OPTION...] ...\n"
          "       holdfast [COMMAND] --help\n"
          "       holdfast --version\n\n"
          "Builds, runs and inspects Objective-C programs on the Holdfast runtime.\n\nCommands:\n",
          stream);
    for (const Subcommand *each = subcommands; each < subcommands + COUNT_OF(subcommands); each++)
        fprintf(stream, "  %-8s %-20s %s\n", each->name, each->operands, each->summary);
    fprintf(stream, "\nOptions of every command that builds:\n%s", shared_help);
}

static bool asks_for_help(char **arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (is_among(*arguments, "--help -h")) return true;
    return false;
}

static int run_subcommand(int argc, char **argv) {
    for (const Subcommand *each = subcommands; each < subcommands + COUNT_OF(subcommands); each++) {
        if (strcmp(each->name, argv[0]) != 0) continue;
        if (!asks_for_help(argv)) return each->run(argc, argv);
        if (each->options)
            printf("Usage: holdfast %s [OPTION...] %s\n\n%s.\n\nOptions:\n%s%s", each->name, each->operands,
                   each->summary, each->options, each->run == command_heap ? "" : shared_help);
        else
            printf("Usage: holdfast %s\n\n%s.\n", each->name, each->summary);
        return EXIT_SUCCESS;
    }
    fail("unknown command '%s'; see holdfast --help", argv[0]);
}

int main(int argc, char **argv) {
    int status = EXIT_SUCCESS;
    if (argc < 2) {
        print_help(stderr);
        status = EXIT_TROUBLE;
    } else if (argc > 2 && strcmp(argv[1], "help") == 0) {
        status = run_subcommand(2, (char *[]){argv[2], "--help", NULL});
    } else if (is_among(argv[1], "--help -h help")) {
        print_help(stdout);
    } else if (strcmp(argv[1], "--version") == 0) {
        puts("holdfast " HOLDFAST_VERSION);
    } else {
        status = run_subcommand(argc - 1, argv + 1);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) fail("cannot write to standard output");
    return status;
}

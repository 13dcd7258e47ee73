// The subcommands that run a program under the inspector, src/inspector.
#pragma once

int command_trace(int argc, char **argv);
int command_leaks(int argc, char **argv);
int command_check(int argc, char **argv);

#define INSPECT_HELP                                                                                                   \
    "  --json              Write JSON to standard output, and the program's output to standard error\n"                \
    "  --output FILE       Write the report to a file instead of standard error\n"

#define TRACE_HELP                                                                                                     \
    "  --class NAME        Follow only this class and its subclasses, or `block`; may be repeated\n"                   \
    "  --chrome FILE       Write the events in Chrome's trace format, for Perfetto\n" INSPECT_HELP

#define LEAKS_HELP "  --graph FILE        Draw the cycles with Graphviz, as FILE.svg, .png, .pdf or .dot\n" INSPECT_HELP

#define CHECK_HELP "  --keep MEGABYTES    How much memory dead objects may keep (default: 128)\n" INSPECT_HELP

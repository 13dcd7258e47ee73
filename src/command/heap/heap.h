// `holdfast heap`: what a running program or a core file has on its heap, and who holds it.
#pragma once

int command_heap(int argc, char **argv);

#define HEAP_HELP                                                                                                      \
    "  --why CLASS         Show the shortest strong paths to the instances of a class, or to the object at "           \
    "0xADDRESS\n"                                                                                                      \
    "  --save FILE         Write the graph as FILE.heapsnapshot, for Chrome's DevTools and for --since\n"              \
    "  --since FILE        Show what has grown since that snapshot, and who holds it\n"                                \
    "  --graph FILE        Draw the cycles and paths with Graphviz, as FILE.svg, .png, .pdf or .dot\n"                 \
    "  --json              Write JSON\n"

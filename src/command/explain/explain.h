// holdfast explain: shows a source file with the runtime calls that clang inserted.
#pragma once

int command_explain(int argc, char **argv);

// holdfast env: prints the shell commands that make gnustep-make, pkg-config and CMake find this installation.
#pragma once

int command_env(int argc, char **argv);

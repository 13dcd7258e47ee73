#pragma once

// The path of the files that belong to the LLVM that has loaded the plug-in, up to its version: FOLDER/llvm-19.
extern char loader_version_prefix[];

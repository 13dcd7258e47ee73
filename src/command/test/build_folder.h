// The folder that holds what `holdfast test` builds.
#pragma once

#include <stdbool.h>

// Makes the folder if need be, locks it until the command ends, and returns its absolute path.
const char *build_folder_take(const char *path);

// Makes the missing folders above it too.
void make_folder(const char *path);

bool file_has_text(const char *path, const char *text);

// Leaves the file alone if it has this text, so that what depends on it is not rebuilt.
void write_if_changed(const char *path, const char *text);

// Fails if there is no such file.
const char *absolute_path(const char *path);

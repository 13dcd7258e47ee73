// Writes files, and names them after their contents.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Returns false with errno set if the file cannot be written. No reader sees a part of it.
bool try_write_file(const char *path, const void *bytes, size_t size);

// The same, but a failure ends the command.
void write_file(const char *path, const void *bytes, size_t size);

// Returns a short name that differs for different texts, but for chance.
const char *digest(const char *text);

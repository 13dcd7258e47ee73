// Writes the files of the build folder, and tells whether files have changed.
#pragma once

#include "common/support.h"

#include <stdint.h>

// Stands for a list of facts, such as all that a compiler's output depends on.
typedef uint64_t Fingerprint;

#define FINGERPRINT_START 0xCBF29CE484222325U

Fingerprint fingerprint_bytes(Fingerprint before, const void *bytes, size_t size);
Fingerprint fingerprint_text(Fingerprint before, const char *text);

// Whether the stamp, a small file, was last written with this fingerprint.
bool stamp_matches(const char *stamp, Fingerprint fingerprint);
void stamp_write(const char *stamp, Fingerprint fingerprint);

// These fail with a message that names the path.
void write_whole_file(const char *path, const void *bytes, size_t size);
// Leaves the file alone if it has this text, so that what depends on it is not rebuilt.
void write_if_changed(const char *path, const char *text);
// Makes the missing folders above it too.
void make_folder(const char *path);

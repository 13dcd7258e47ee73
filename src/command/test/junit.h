// Writes the results as JUnit XML.
#pragma once

#include "results.h"

FILE *junit_open(const char *path);

// Closes the file.
void junit_write(FILE *file, const char *path, const Results *results);

// Draws the retain cycles that `holdfast leaks` and `holdfast heap` found, and the latter's paths, with Graphviz.
#pragma once

#include <jansson.h>

// Fails unless the path ends in a format that we draw.
void drawing_check_path(const char *path);

// `journal` is an array that holds the reports, among other entries.
void draw_cycles(const json_t *journal, const char *path);

// Draws the paths and the cycles of one report of `holdfast heap`.
void draw_heap(const json_t *report, const char *path);

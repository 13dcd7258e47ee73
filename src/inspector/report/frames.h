// Frames and stacks in reports. Everything here needs the inspector's lock.
#pragma once
#include "inspector/report/output.h"
#include "inspector/stack/stacks.h"

// These return new references. A null frame gives null.
json_t *frame_json(const Frame *frame);
json_t *stack_json(Stack stack);

// Says "main (cat.m:12)", or without debug information "main (cat+0x1189)".
void say_frame(const json_t *frame);

// Says the heading, and then one frame on each line.
void say_stack(const char *heading, const json_t *stack);

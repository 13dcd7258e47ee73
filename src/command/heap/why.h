// --why: what keeps the instances of a class alive, or one object.
#pragma once
#include "census.h"
#include "common/json.h"

// Adds "why" and "paths". The subject is the name of a class, or an address that begins with 0x.
void add_reasons(json_t *report, const Census *census, const char *subject);

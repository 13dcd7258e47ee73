// The report without options: what there is, who holds the most, and what is unreachable.
#pragma once
#include "census.h"
#include "common/json.h"

// Adds "classes", "holders" and "groups".
void add_overview(json_t *report, const Census *census);

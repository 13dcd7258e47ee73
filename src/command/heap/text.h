// The report as text. It is derived from the JSON, so that both say the same.
#pragma once
#include "common/json.h"

void print_report(const json_t *report);

// The report of `holdfast leaks`.
#pragma once
#include "inspector/leaks/causes.h"

// Adds the totals and the groups to a report.
void describe_leaks(json_t *report, const Groups *groups);

void say_leaks(const json_t *report);

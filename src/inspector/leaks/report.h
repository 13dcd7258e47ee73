// The report of `holdfast leaks`.
#pragma once
#include "inspector/graph/causes.h"

// For group_leaks.
SiteOfStack site_of_stack;

// Adds the totals and the groups to a report.
void describe_leaks(json_t *report, const Groups *groups);

void say_leaks(const json_t *report);

// For `holdfast test`. A cycle that was made before the first period ended is no test's fault, and is left out.
void journal_cycles(const Groups *groups);

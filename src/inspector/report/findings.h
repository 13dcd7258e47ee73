// What the inspector tells `holdfast test`, which turns it into failures. Everything here needs the inspector's lock.
#pragma once
#include "inspector/report/ending.h"

// Journals a finding as protocol.h describes it. Its text is the pending output, which this takes. `stack` is borrowed.
void journal_finding(const char *kind, const char *summary, json_t *stack, unsigned period);

// Journals where the process was when it ended, unless it returned from main.
void journal_ending(const Ending *ending);

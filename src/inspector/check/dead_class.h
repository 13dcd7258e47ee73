// The classes that dead objects are given, which turn every use of an instance into a report.
#pragma once
#include "inspector/check/problem.h"

// Does not return. The selector is null for the making of a weak reference.
typedef void DeadUse(ProblemKind kind, id object, const char *selector);

Class dead_class_create(const char *name, DeadUse *on_use);

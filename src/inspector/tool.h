// What start.c needs from each tool.
#pragma once
#include "inspector/base/runtime.h"
#include "inspector/report/ending.h"

typedef struct {
    const char *name;
    // These two are as for an HfObserver.
    void (*event)(HfEvent event, id object, const void *address, size_t number);
    bool (*keep)(id object, size_t count);
    void (*finish)(const Ending *ending);
} Tool;

extern const Tool trace_tool, leaks_tool, check_tool;

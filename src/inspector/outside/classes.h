// The target's classes.
#pragma once
#include "common/map.h"
#include "inspector/graph/layout.h"
#include "inspector/outside/target.h"

typedef struct {
    const Layout *layout; // null if the address is not that of a class
    size_t instance_size;
    bool counts_by_itself;
} TargetClass;

// It starts out as {target}.
typedef struct {
    const Target *target;
    Map known; // by address
} Classes;

// Any word may be passed. Fails if it lies in an image whose file a core needs and lacks.
const TargetClass *class_at(Classes *classes, uintptr_t address);

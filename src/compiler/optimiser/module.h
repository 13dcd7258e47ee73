// What the optimiser's passes share while they work on one module.
#pragma once
#include "optimiser/bodies.h"
#include "optimiser/guards.h"

typedef struct {
    LLVMModuleRef module;
    Classes classes;
    Bodies bodies;
    Guards guards;
    IrValues accessor_tables; // an HfCompiledAccessorTable for each
} Module;

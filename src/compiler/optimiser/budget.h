// Chooses the sends to bypass. Each one adds over 100 bytes, and gains little among calls that do real work.
#pragma once
#include "optimiser/methods.h"

// The sends of one function come together. The caller frees `items`.
IrValues budget_choose_sends(LLVMModuleRef module, const Methods *methods);

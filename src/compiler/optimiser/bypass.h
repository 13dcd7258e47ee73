// Gives a send a way around the call:
//
//   if (the receiver is nil)
//       the result is zero
//   else if (it is not tagged, and the selector's table has an entry for its class)
//       load or store at the entry's offset
//   else
//       the send, unchanged
#pragma once
#include "optimiser/sends.h"

// If the table is new to the module, appends its HfCompiledAccessorTable to `tables`.
void bypass_send(const Send *send, IrValues *tables);

// The names of symbols, as the program's source has them.
#pragma once

// How the name of a block's function begins; that of the enclosing function follows.
#define BLOCK_IN "block in "

// Null gives null. The result may be the symbol itself.
const char *readable_name(const char *symbol);

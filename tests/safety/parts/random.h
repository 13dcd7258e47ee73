// Seeded random numbers, with a stream for each thread.
#pragma once
#include <stdlib.h>

static _Thread_local unsigned random_seed;

static inline unsigned random_below(unsigned limit) { return (unsigned)rand_r(&random_seed) % limit; }

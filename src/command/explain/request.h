// What the command asks of the analysis, which runs inside clang. Each is the name of an environment variable.
#pragma once

#define REQUEST_SOURCE "HOLDFAST_EXPLAIN_SOURCE"
#define REQUEST_ABI "HOLDFAST_EXPLAIN_ABI"
#define REQUEST_FINAL_CODE "HOLDFAST_EXPLAIN_FINAL_CODE" // A file of machine IR.

// These are empty where they do not apply.
#define REQUEST_SENDS "HOLDFAST_EXPLAIN_SENDS"
#define REQUEST_JSON "HOLDFAST_EXPLAIN_JSON"
#define REQUEST_OPTIMISATION "HOLDFAST_EXPLAIN_OPTIMISATION"         // The -O flag.
#define REQUEST_UNOPTIMISED_CODE "HOLDFAST_EXPLAIN_UNOPTIMISED_CODE" // A file of bitcode.
#define REQUEST_REMARKS "HOLDFAST_EXPLAIN_REMARKS"                   // Bitcode that Holdfast's optimiser has worked on.

enum { MB = 1 << 20, MAX_SOURCE_MB = 16 };

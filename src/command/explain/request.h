// What the command asks of the analysis, which runs inside clang. Each is the name of an environment variable, which is
// empty or unset where it does not apply.
#pragma once

#define REQUEST_ABI "HOLDFAST_EXPLAIN_ABI"
#define REQUEST_SENDS "HOLDFAST_EXPLAIN_SENDS"
#define REQUEST_JSON "HOLDFAST_EXPLAIN_JSON"
#define REQUEST_OPTIMISATION "HOLDFAST_EXPLAIN_OPTIMISATION" // The -O flag.
#define REQUEST_FILE_COUNT "HOLDFAST_EXPLAIN_FILE_COUNT"
#define REQUEST_MERGED_REMARKS "HOLDFAST_EXPLAIN_MERGED_REMARKS" // Under -flto, the remarks on all the files.

// These are paths, and their names take the number of a source file, from 0.
#define REQUEST_SOURCE "HOLDFAST_EXPLAIN_SOURCE_%zu"
#define REQUEST_FINAL_CODE "HOLDFAST_EXPLAIN_FINAL_CODE_%zu"             // Machine IR.
#define REQUEST_UNOPTIMISED_CODE "HOLDFAST_EXPLAIN_UNOPTIMISED_CODE_%zu" // Bitcode.
#define REQUEST_REMARKS "HOLDFAST_EXPLAIN_REMARKS_%zu" // Bitcode that Holdfast's optimiser has worked on.

enum { MB = 1 << 20, MAX_SOURCE_MB = 16 };

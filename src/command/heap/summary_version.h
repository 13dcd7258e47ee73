// The version of the summary in a heap snapshot, which users keep for `holdfast heap --since`.
//
// It changes when an earlier summary would be misread, as when the labels of roots or steps do. tests/tools/parts has
// a sample of each version.
#pragma once

enum { SUMMARY_VERSION = 1 };

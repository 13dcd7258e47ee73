// Files in the format of Chrome's DevTools. The member "snapshot" comes first, and has our summary as "holdfast".
#pragma once
#include "census.h"
#include "common/json.h"

// Fails unless a snapshot can be written there. Nothing appears under that name until snapshot_save.
void snapshot_prepare(const char *path);
void snapshot_save(const Census *census, const char *path);

// Reads only the summary. Fails if the file is truncated or not ours.
json_t *snapshot_summary(const char *path);

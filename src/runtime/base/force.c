#include "base/force.h"
#include <stdlib.h>

size_t hf_forced_values[HF_FORCE_COUNT];

void hf_force_read_environment(void) {
    static const char *const names[HF_FORCE_COUNT] = {
        [HF_FORCE_GENERATIONS] = "HOLDFAST_FORCE_GENERATIONS",
        [HF_FORCE_SATURATION] = "HOLDFAST_FORCE_SATURATION",
        [HF_FORCE_CACHE_GROWTH] = "HOLDFAST_FORCE_CACHE_GROWTH",
        [HF_FORCE_FAILURE] = "HOLDFAST_FORCE_FAILURE",
        [HF_FORCE_FAST_PATHS] = "HOLDFAST_FORCE_FAST_PATHS",
        [HF_FORCE_BIAS] = "HOLDFAST_FORCE_BIAS",
        [HF_FORCE_EPOCHS] = "HOLDFAST_FORCE_EPOCHS",
    };
    for (size_t event = 0; HF_CHECKED && event < HF_FORCE_COUNT; event++) {
        const char *value = getenv(names[event]);
        if (value) hf_forced_values[event] = strtoul(value, NULL, 10);
    }
}

#pragma once
#include "model/image.h"

// What every loader calls first, with any address in its image. It starts the runtime unless that has started: in a
// static link an image's constructor can run before the runtime's own.
const HfImage *hf_start_loading(const void *inside);

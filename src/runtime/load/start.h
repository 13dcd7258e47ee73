#pragma once

// Starts the runtime unless it has started. In a static link an image's constructor can run before the runtime's own,
// so every loader calls this first.
void hf_start(void);

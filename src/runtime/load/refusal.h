#pragma once

// Stops the program, naming the library, if another Objective-C runtime comes before this one in the dynamic linker's
// order. That runtime would get most of the calls that are meant for this one, the runtime's own included.
void hf_refuse_other_runtime(void);

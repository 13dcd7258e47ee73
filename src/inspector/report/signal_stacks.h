// A thread that has overflowed its stack needs another on which to report that.
#pragma once

// Gives one to this thread, and to each thread that starts from now on.
void signal_stacks_provide(void);

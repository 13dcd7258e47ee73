#include "clang.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

// As in make, $OBJC may hold several words, such as "ccache clang".
Words clang_command(void) {
    Words command = {0};
    const char *chosen = getenv("OBJC");
    static wordexp_t words;
    if (chosen && access(chosen, X_OK) == 0)
        words_add(&command, chosen);
    else if (chosen && wordexp(chosen, &words, WRDE_NOCMD) == 0)
        words_add_all(&command, (const char *const *)words.we_wordv);
    else if (chosen)
        fail("cannot read $OBJC as the words of a command: %s", chosen);
    // `make OBJC="holdfast cc"` exports that setting to us.
    for (size_t i = 0; i < command.count; i++)
        if (strcmp(basename(command.items[i]), "holdfast") == 0) command.count = 0;
    if (command.count == 0) words_add(&command, "clang");
    return command;
}

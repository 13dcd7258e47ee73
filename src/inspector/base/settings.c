#include "inspector/base/settings.h"

#include "inspector/base/borrowed.h"
#include "inspector/protocol.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Settings settings;
ThisProcess this_process;

static void note_fork(void) { this_process = (ThisProcess){getpid(), true, this_process.forks + 1}; }

bool settings_read(void) {
    json_t *all = json_loads(getenv(SETTINGS_VARIABLE), 0, NULL);
    const char *format;
    int colour, command;
    json_int_t keep;
    if (json_unpack(all, "{ss ss sb si ss si so sI}", "tool", &settings.tool, "format", &format, "colour", &colour,
                    "output", &settings.output, "journal", &settings.journal, "command", &command, "classes",
                    &settings.classes, "keep", &keep) != 0)
        return false;
    static const char *const formats[] = {
        [FORMAT_TEXT] = "text", [FORMAT_JSON] = "json", [FORMAT_CHROME] = "chrome", [FORMAT_FINDINGS] = "findings"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(format, formats[i]) == 0) settings.format = (Format)i;
    settings.colour = colour;
    settings.file = text_of(all, "file");
    const json_t *inodes = json_object_get(all, "inodes");
    settings.output_inode = (unsigned long)json_integer_value(json_array_get(inodes, 0));
    settings.errors_inode = (unsigned long)json_integer_value(json_array_get(inodes, 1));
    settings.keep = (size_t)keep;
    // The failures of tests name their files in full, as in Xcode.
    if (settings.format != FORMAT_FINDINGS) settings.folder = realpath(".", NULL);
    this_process = (ThisProcess){.id = getpid(), .is_child = getppid() != command};
    return pthread_atfork(NULL, NULL, note_fork) == 0;
}

unsigned thread_number(void) {
    static HF_THREAD_LOCAL unsigned number;
    static _Atomic unsigned last = 1;
    if (!number) number = gettid() == getpid() ? 1 : ++last;
    return number;
}

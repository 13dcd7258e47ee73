// What the command asked for, and which process and thread this is.
#pragma once
#include <jansson.h>
#include <stdbool.h>
#include <sys/types.h>

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_CHROME, FORMAT_FINDINGS } Format;

typedef struct {
    const char *tool, *journal;
    const char *folder; // the working directory at the start, which file names are shown relative to; or null
    Format format;
    bool colour;
    int output;
    unsigned long output_inode, errors_inode; // as the command opened them; 0 if it did not
    const char *file;                         // the output's path, or null
    const json_t *classes;
    size_t keep;
} Settings;

extern Settings settings;

// False if the command did not start this program.
bool settings_read(void);

typedef struct {
    pid_t id;
    bool is_child;  // of the process that the command started, or of one of its descendants
    unsigned forks; // how many lie between the last exec and this process
} ThisProcess;

extern ThisProcess this_process;

// The main thread is 1, and the others are numbered as they first ask.
unsigned thread_number(void);

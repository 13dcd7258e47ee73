// Where the command finds its own files, and where it puts temporary ones.
#pragma once

// The installation that $HOLDFAST_PREFIX names, or else the one that holds this executable.
const char *prefix_path(void);

// Paths below the installation's library and header folders; an empty name gives the folder.
const char *library_path(const char *name);
const char *include_path(void);

// Returns the folder holdfast/NAME in the one that an XDG variable names, or else in $HOME/FALLBACK. It is made if need
// be. The result is null if it cannot be written to.
const char *user_folder(const char *variable, const char *fallback, const char *name);

// A path in a private folder, which is made on first use and removed however the command ends.
const char *temporary_path(const char *name);

// Removes that folder now, for an exit that runs no atexit handlers.
void remove_temporaries(void);

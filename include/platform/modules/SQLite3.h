// What `@import SQLite3;` brings. Link with -lsqlite3.
@import Darwin;
#include <sqlite3.h>

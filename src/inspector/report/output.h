// Where reports go. A tool builds its report as JSON and derives the text from that, so both say the same.
// Everything here needs the inspector's lock.
#pragma once
#include "inspector/base/borrowed.h"

#include <jansson.h>

// Text may hold these, and they are dropped unless it is coloured.
#define ALARM "\x1b[1;31m"
#define STRONG "\x1b[1m"
#define GOOD "\x1b[32m"
#define NOTABLE "\x1b[33m"
#define PLACE "\x1b[36m"
#define FAINT "\x1b[2m"
#define PLAIN "\x1b[0m"

// Both add to the pending output.
void say(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
void say_json(const json_t *value);

// How many characters UTF-8 text has. printf's widths count bytes.
int text_width(const char *text);
// Adds the text, and spaces up to that many characters.
void say_padded(const char *text, int width);

// Sends it in one write, so that the reports of several processes do not mix.
void send_output(void);

// Returns it as a JSON string instead.
json_t *take_output(void);

// Appends a line to the command's journal, and takes over the reference.
void journal(json_t *entry);

// Starts the report of leaks or check.
json_t *report_new(void);

// Journals the report and sends it in the chosen format. A child process that found nothing stays silent.
void report_send(json_t *report, bool found_something, void (*say_text)(const json_t *report));

// Begins a headline with the tool's name, and the process if it is a child.
void say_tool(void);

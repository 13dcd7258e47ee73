#include "inspector/report/output.h"

#include "inspector/base/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Not a FILE, because a stopped or crashed thread may hold stdio's locks.
typedef struct {
    char *bytes;
    size_t size, capacity;
} Buffer;

static Buffer pending;

static int append(const char *bytes, size_t size, void *context) {
    Buffer *buffer = context;
    if (buffer->size + size >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->size + size) + 1;
        buffer->bytes = allocated(realloc(buffer->bytes, buffer->capacity));
    }
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    return 0;
}

// Returns 0, or the error that stopped it.
static int write_out(const Buffer *buffer, int file) {
    for (size_t done = 0; done < buffer->size;) {
        ssize_t written = write(file, buffer->bytes + done, buffer->size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

// The file is open only for a moment, so that the program gets the descriptors that it expects.
static int append_to_file(const Buffer *buffer, const char *path) {
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0) return errno;
    int error = write_out(buffer, file);
    close(file);
    return error;
}

void say(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text;
    if (vasprintf(&text, pattern, arguments) < 0) fail("out of memory");
    va_end(arguments);
    for (const char *rest = text; *rest;) {
        size_t length = strcspn(rest, settings.colour ? "" : "\x1b");
        append(rest, length, &pending);
        rest = strchrnul(rest + length, 'm');
        if (*rest) rest++;
    }
    free(text);
}

void say_json(const json_t *value) { json_dump_callback(value, append, &pending, JSON_COMPACT); }

int text_width(const char *text) {
    int width = 0;
    for (; *text; text++) width += (*text & 0xC0) != 0x80;
    return width;
}

void say_padded(const char *text, int width) { say("%-*s", width + (int)strlen(text) - text_width(text), text); }

// Some programs, daemons above all, close every descriptor that they do not know, and then open files of their own.
static int write_if_unchanged(int file, unsigned long inode) {
    return inode && inode_of(file) != inode ? EBADF : write_out(&pending, file);
}

void send_output(void) {
    static bool has_failed;
    int error = write_if_unchanged(settings.output, settings.output_inode);
    if (error == EBADF && settings.file)
        error = append_to_file(&pending, settings.file);
    else if (error == EBADF)
        error = write_if_unchanged(STDERR_FILENO, settings.errors_inode);
    pending.size = 0;
    // A reader that has gone wants no more.
    if (!error || error == EPIPE || has_failed) return;
    has_failed = true;
    journal(json_pack("{si}", "unwritten", error));
}

json_t *take_output(void) {
    append("", 1, &pending);
    pending.size = 0;
    return json_text(pending.bytes);
}

void journal(json_t *entry) {
    Buffer line = {0};
    json_dump_callback(entry, append, &line, JSON_COMPACT);
    json_decref(entry);
    append("\n", 1, &line);
    append_to_file(&line, settings.journal);
    free(line.bytes);
}

json_t *report_new(void) {
    return json_pack("{ss si sb}", "tool", settings.tool, "process", this_process.id, "child", this_process.is_child);
}

void report_send(json_t *report, bool found_something, void (*say_text)(const json_t *report)) {
    journal(json_incref(report));
    if (this_process.is_child && !found_something) return;
    if (settings.format == FORMAT_TEXT) {
        say_text(report);
    } else {
        say_json(report);
        say("\n");
    }
    send_output();
}

void say_tool(void) {
    say(STRONG "holdfast %s", settings.tool);
    if (this_process.is_child) say(" (child process %d)", this_process.id);
    say(":" PLAIN " ");
}

// The command's end of a worker: starting the process, and exchanging what common/test_protocol.h describes.
#pragma once

#include "common/support.h"
#include "common/test_protocol.h"

#include <jansson.h>
#include <sys/types.h>

typedef struct {
    pid_t process;        // 0 if there is none
    int requests, output; // -1 once closed
    const char *journal;
    char *event; // the frames so far
    size_t event_size;
} Worker;

typedef struct {
    void (*output)(void *context, const char *bytes, size_t size);
    // The fields that the event lacks are empty. They last only for the call.
    void (*event)(void *context, EventKind kind, const char *const fields[MOST_FIELDS]);
    void *context;
} Listener;

// `tool` is the inspector's, which is preloaded.
Worker worker_start(const char *executable, const char *tool);

void worker_request(const Worker *worker, const Words *request);

// Tells it that there are no more requests.
void worker_dismiss(Worker *worker);

// Passes on what has arrived, without waiting.
void worker_read(Worker *worker, const Listener *listener);

// For a worker whose process has ended. Returns the inspector's findings about that process, in an array.
json_t *worker_close(Worker *worker);

#include "worker.h"

#include "common/json.h"
#include "inspect/session.h"
#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

_Noreturn static void become_worker(const char *executable, const char *const *environment, int requests, int output) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    // With many workers, ours may have the numbers that they are about to be copied to.
    requests = fcntl(requests, F_DUPFD_CLOEXEC, EVENT_DESCRIPTOR + 1);
    output = fcntl(output, F_DUPFD_CLOEXEC, EVENT_DESCRIPTOR + 1);
    dup2(requests, REQUEST_DESCRIPTOR);
    dup2(output, EVENT_DESCRIPTOR);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (nothing >= 0) dup2(nothing, STDIN_FILENO);
    for (; *environment; environment++) putenv((char *)*environment);
    execl(executable, executable, NULL);
    fprintf(stderr, "holdfast: cannot run %s: %s\n", executable, strerror(errno));
    _exit(EXIT_TROUBLE);
}

Worker worker_start(const char *executable, const char *tool) {
    static unsigned started;
    Worker worker = {.journal = temporary_path(format("journal-%u", started++))};
    Words environment = inspector_environment(tool, worker.journal, json_pack("{ss}", "format", "findings"));
    words_add(&environment,
              strcmp(tool, "leaks") == 0 ? WORKER_VARIABLE "=" WORKER_LEAKS : WORKER_VARIABLE "=" WORKER_PLAIN);
    // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
    int requests[2], output[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, requests) != 0 || pipe2(output, O_CLOEXEC) != 0)
        fail("cannot create a pipe: %s", strerror(errno));
    fflush(NULL);
    worker.process = fork();
    if (worker.process < 0) fail("cannot start a process: %s", strerror(errno));
    if (worker.process == 0) become_worker(executable, environment.items, requests[1], output[1]);
    free((void *)environment.items);
    close(requests[1]);
    close(output[1]);
    worker.requests = requests[0];
    worker.output = output[0];
    fcntl(worker.output, F_SETFL, O_NONBLOCK);
    return worker;
}

// A worker that has died is noticed by its status, so errors are ignored here.
void worker_request(const Worker *worker, const Words *request) {
    char *bytes;
    size_t size;
    FILE *stream = allocated(open_memstream(&bytes, &size));
    for (size_t i = 0; i < request->count; i++) fwrite(request->items[i], 1, strlen(request->items[i]) + 1, stream);
    fputc('\0', stream);
    fclose(stream);
    for (size_t sent = 0; sent < size;) {
        ssize_t count = send(worker->requests, bytes + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0) break;
        sent += (size_t)count;
    }
    free(bytes);
}

static void close_once(int *descriptor) {
    if (*descriptor >= 0) close(*descriptor);
    *descriptor = -1;
}

void worker_dismiss(Worker *worker) { close_once(&worker->requests); }

static void deliver_event(Worker *worker, const Listener *listener) {
    const char *fields[MOST_FIELDS], *end = worker->event + worker->event_size, *field = worker->event + 1;
    for (size_t i = 0; i < MOST_FIELDS; i++) {
        fields[i] = field < end ? field : "";
        field += strlen(fields[i]) + 1;
    }
    worker->event_size = 0;
    listener->event(listener->context, (EventKind)worker->event[0], fields);
}

// Returns the size of the frame, or 0 if the bytes only happen to begin like one.
static size_t take_frame(Worker *worker, const char *bytes, size_t size, const Listener *listener) {
    FrameHeader header;
    if (size < sizeof header) return 0;
    memcpy(&header, bytes, sizeof header);
    if (header.size > size - sizeof header) return 0;
    worker->event = allocated(realloc(worker->event, worker->event_size + header.size + 1));
    memcpy(worker->event + worker->event_size, bytes + sizeof header, header.size);
    worker->event_size += header.size;
    worker->event[worker->event_size] = '\0';
    if (header.is_last) deliver_event(worker, listener);
    return sizeof header + header.size;
}

void worker_read(Worker *worker, const Listener *listener) {
    if (worker->output < 0) return;
    // A read that can take all that the pipe holds never ends within a frame.
    size_t capacity = (size_t)fcntl(worker->output, F_GETPIPE_SZ);
    char *buffer = allocated(malloc(capacity));
    ssize_t count = read(worker->output, buffer, capacity);
    if (count == 0) close_once(&worker->output);
    for (const char *rest = buffer, *end = buffer + (count > 0 ? count : 0); rest < end;) {
        const char *frame = memmem(rest, (size_t)(end - rest), FRAME_MARKER, sizeof FRAME_MARKER - 1);
        if (!frame) frame = end;
        if (frame > rest) listener->output(listener->context, rest, (size_t)(frame - rest));
        if (frame == end) break;
        size_t size = take_frame(worker, frame, (size_t)(end - frame), listener);
        rest = frame + (size ? size : sizeof FRAME_MARKER - 1);
    }
    free(buffer);
}

json_t *worker_close(Worker *worker) {
    json_t *entries = read_journal(worker->journal), *findings = json_array();
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        if (json_object_get(entry, "finding") && number_of(entry, "process") == worker->process)
            json_array_append(findings, entry);
    }
    json_decref(entries);
    unlink(worker->journal);
    close_once(&worker->requests);
    close_once(&worker->output);
    free(worker->event);
    *worker = (Worker){.requests = -1, .output = -1};
    return findings;
}

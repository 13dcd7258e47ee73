#include "channel.h"

#include "inspector/protocol.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static FILE *requests;
static pid_t worker;
static InspectorBeginPeriod *begin_period;

_Noreturn static void lose_contact(void) {
    perror("XCTest: cannot reach holdfast test; a test may have closed descriptors that are not its own");
    abort();
}

void hf_channel_open(void) {
    // Programs that the tests start are not workers.
    unsetenv(WORKER_VARIABLE);
    fcntl(REQUEST_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    fcntl(EVENT_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    requests = fdopen(REQUEST_DESCRIPTOR, "r");
    if (!requests) lose_contact();
    worker = getpid();
    begin_period = (InspectorBeginPeriod *)dlsym(RTLD_DEFAULT, INSPECTOR_BEGIN_PERIOD);
    // What a test prints should survive its crash.
    setvbuf(stdout, NULL, _IOLBF, 0);
}

typedef struct {
    FrameHeader header;
    char bytes[MOST_FRAME_BYTES];
} Frame;

static void send_frame(Frame *frame, bool is_last) {
    memcpy(frame->header.marker, FRAME_MARKER, sizeof frame->header.marker);
    frame->header.is_last = is_last;
    if (TEMP_FAILURE_RETRY(write(EVENT_DESCRIPTOR, frame, sizeof frame->header + frame->header.size)) < 0)
        lose_contact();
    frame->header.size = 0;
}

static void add_byte(Frame *frame, char byte) {
    if (frame->header.size == MOST_FRAME_BYTES) send_frame(frame, false);
    frame->bytes[frame->header.size++] = byte;
}

void hf_channel_send(EventKind kind, const char *const *fields) {
    static Frame frame;
    // A test's child that has returned from the test must not go on to run the others.
    if (begins_period(kind) && getpid() != worker) _exit(EXIT_SUCCESS);
    fflush(stdout);
    pthread_mutex_lock(&lock);
    add_byte(&frame, (char)kind);
    for (; *fields; fields++) {
        for (const char *text = *fields; *text; text++) add_byte(&frame, *text);
        add_byte(&frame, '\0');
    }
    send_frame(&frame, true);
    if (begins_period(kind) && begin_period) begin_period();
    pthread_mutex_unlock(&lock);
}

const char *hf_channel_receive(void) {
    static char *text;
    static size_t capacity;
    while (getdelim(&text, &capacity, '\0', requests) < 0) {
        if (feof(requests)) return NULL;
        if (errno != EINTR) lose_contact();
        clearerr(requests);
    }
    return *text ? text : NULL;
}

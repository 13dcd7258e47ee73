// How `holdfast test` and a worker, which is a process of the test executable, talk to each other.
#pragma once

#include <limits.h>
#include <stdint.h>

// Set for a worker, to WORKER_PLAIN or WORKER_LEAKS. Without it, the executable runs every test by itself.
#define WORKER_VARIABLE "HOLDFAST_TEST_WORKER"
#define WORKER_PLAIN "plain"
// The worker releases each class's test cases once they have run, so that only a leak keeps what they held.
#define WORKER_LEAKS "leaks"

// These are out of the way of the descriptors that tests expect to get.
enum { REQUEST_DESCRIPTOR = 210, EVENT_DESCRIPTOR = 211 };

// A request answers EVENT_READY. It is a list of strings that each end in a zero, and an empty string ends the list.
// The worker exits when there are no more requests.
//
//     REQUEST_PLAN                  describe every suite and test
//     REQUEST_RUN, CLASS, NAME...   run these tests of the class's suite; events refer to them by position
#define REQUEST_PLAN "plan"
#define REQUEST_RUN "run"

// An event is one of these bytes, followed by its fields, which are strings that each end in a zero.
typedef enum {
    EVENT_READY = 'r',
    EVENT_PLAN_SUITE = 'S', // class, name
    EVENT_PLAN_TEST = 'T',  // name
    EVENT_STARTED = 's',    // position
    EVENT_TIME_LIMIT = 'l', // microseconds
    EVENT_FINISHED = 'f',   // microseconds
    // These four have a file, a line and a message. Outside a test they concern the suite.
    EVENT_FAILURE = 'F',
    EVENT_UNEXPECTED_FAILURE = 'U',
    EVENT_EXPECTED_FAILURE = 'E',
    EVENT_SKIP = 'K',
} EventKind;

enum { MOST_FIELDS = 3 };

// For --leaks, a worker's life is divided into periods, and the inspector notes in which one each object was made. The
// first period is 0, and each of these events begins the next.
static inline int begins_period(EventKind kind) {
    return kind == EVENT_READY || kind == EVENT_STARTED || kind == EVENT_FINISHED;
}

// Events share one pipe with the worker's standard output and error, which keeps all three in order. An event travels
// as frames, each a header and some of its bytes, that are small enough for the kernel to write in one piece.
#define FRAME_MARKER "\0\xFEholdfast\xFF"

typedef struct {
    char marker[sizeof FRAME_MARKER - 1];
    uint8_t is_last;
    uint16_t size;
} FrameHeader;

enum { MOST_FRAME_BYTES = PIPE_BUF - sizeof(FrameHeader) };

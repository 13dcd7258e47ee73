// Finds the line of source to name for something that happened in a test.
#import <XCTest/XCTest.h>

typedef struct {
    const char *file; // "<unknown>" if nothing is known; it lasts as long as the current pool
    long line;
} HfPlace;

// From now on, each thread remembers where it last threw. Base records no stack for a plain @throw.
void hf_watch_throws(void);

// The return addresses of the thread's last throw, or none if that was of another object.
NSArray<NSNumber *> *hf_stack_of_throw(id exception);

// The context's own location; or else the innermost line of the program on its stack; or else the test's method.
HfPlace hf_place_of(XCTSourceCodeContext *context, XCTest *test);

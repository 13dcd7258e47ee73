// Frames in each language. Each calls `next`, counts the exception that comes out of it, and lets it go on.
#pragma once
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

extern int frames_passed, live_errors;

void c_cleanup(void (*next)(void));
void cxx_destructor(void (*next)(void));
void cxx_rethrow(void (*next)(void));
void cxx_exception_ptr(void (*next)(void));
void objc_finally(void (*next)(void));
void objc_rethrow(void (*next)(void));

// Returns 'c' for a Cat and '?' for anything else.
char objc_catcher(void (*next)(void));

void throw_error(void);
bool catches_error(void (*next)(void));
int exceptions_in_flight(void);

#ifdef __cplusplus
}
#endif

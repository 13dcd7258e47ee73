// Objects and C++ exceptions through every sequence of three frames in C, C++, Objective-C and Objective-C++.
// test: with parts/c_frames.c
// test: with parts/cxx_frames.cpp
// test: with parts/objc_frames.m
#import "cat.h"
#import "parts/frames.h"
#import "parts/routes.h"
#include <exception>

static void objcxx_finally(void (*next)()) {
    @try {
        next();
    } @finally {
        frames_passed++;
    }
}

static void objcxx_rethrow(void (*next)()) {
    @try {
        next();
    } @catch (...) {
        frames_passed++;
        @throw;
    }
}

static void objcxx_typed_rethrow(void (*next)()) {
    try {
        next();
    } catch (NSObject *) {
        frames_passed++;
        throw;
    } catch (const std::exception &) {
        frames_passed++;
        throw;
    }
}

static Cat *cat;

static char objcxx_catcher(void (*next)()) {
    try {
        @try {
            next();
        } @catch (NSString *string) {
            return 's';
        } @catch (Cat *caught) {
            return caught == cat ? 'c' : 'x';
        }
    } catch (const std::exception &) {
        return '?';
    }
    return 0;
}

static void (*const kinds[])(void (*)()) = {c_cleanup,         cxx_destructor, cxx_rethrow,
                                            cxx_exception_ptr, objc_finally,   objc_rethrow,
                                            objcxx_finally,    objcxx_rethrow, objcxx_typed_rethrow};
enum { KINDS = sizeof kinds / sizeof *kinds, DEPTH = 3 };

static int frames_to_make, choices;
static bool throwing_cat;

static void descend() {
    if (frames_to_make-- == 0) return throwing_cat ? throw_object(cat) : throw_error();
    int kind = choices % KINDS;
    choices /= KINDS;
    kinds[kind](descend);
}

static void every_sequence() {
    for (int sequence = 0; sequence < KINDS * KINDS * KINDS; sequence++) {
        // What is thrown and who catches it go round with the sequence, at a period that is prime to KINDS.
        int variant = sequence + through_system_unwinder;
        throwing_cat = variant % 4 != 0;
        frames_passed = 0;
        frames_to_make = DEPTH;
        choices = sequence;
        char caught = variant / 4 % 2 ? objc_catcher(descend) : objcxx_catcher(descend);
        if (caught != (throwing_cat ? 'c' : '?') || frames_passed != DEPTH || live_errors || COUNT(cat) != 1 ||
            exceptions_in_flight() || std::current_exception())
            FAIL("sequence %d: caught '%c' after %d frames, leaving %d errors, a count of %zu and %d in flight",
                 sequence, caught, frames_passed, live_errors, COUNT(cat), exceptions_in_flight());
    }
}

int main() {
    cat = [Cat new];
    along_both_routes(every_sequence);
}

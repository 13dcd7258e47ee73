// test: flags -std=c++17
#include "check.h"
#include "frames.h"
#include <exception>

int frames_passed, live_errors;

struct Error : std::exception {
    Error() { live_errors++; }
    Error(const Error &) noexcept { live_errors++; }
    ~Error() override { live_errors--; }
};

void throw_error() { throw Error(); }
int exceptions_in_flight() { return std::uncaught_exceptions(); }

bool catches_error(void (*next)()) {
    try {
        next();
    } catch (const Error &) {
        return true;
    }
    return false;
}

void cxx_destructor(void (*next)()) {
    struct Guard {
        ~Guard() { frames_passed += std::uncaught_exceptions(); }
    } guard;
    next();
}

void cxx_rethrow(void (*next)()) {
    try {
        next();
    } catch (void *) {
        FAIL("a pointer was caught");
    } catch (...) {
        frames_passed++;
        throw;
    }
}

void cxx_exception_ptr(void (*next)()) {
    std::exception_ptr kept;
    try {
        next();
    } catch (...) {
        kept = std::current_exception();
    }
    CHECK(kept);
    frames_passed++;
    std::rethrow_exception(kept);
}

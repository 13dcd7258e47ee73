// A plug-in that puts one kind of C++ frame in an object's way, and counts the objects that the frame sees.
#import <Foundation/Foundation.h>
#include <exception>

struct Guard {
    int *seen;
    ~Guard() { ++*seen; }
};

extern "C" void layer(int kind, void (*next)(), int *seen) {
    if (kind == 0) {
        Guard guard = {seen};
        next();
    } else if (kind == 1) {
        try {
            next();
        } catch (NSString *text) {
            *seen += [text isEqual:@"thrown"];
            throw;
        }
    } else if (kind == 2) {
        @try {
            next();
        } @finally {
            ++*seen;
        }
    } else {
        try {
            throw 1;
        } catch (int) {
            @try {
                next();
            } @catch (...) {
                ++*seen;
                @throw;
            }
        }
    }
}

extern "C" bool is_idle() { return !std::current_exception() && std::uncaught_exceptions() == 0; }

// test: flags -std=c++17
#import <Foundation/Foundation.h>
#include <exception>
#include <stdexcept>

extern "C" void throw_from_plugin() { throw std::runtime_error("from the plug-in"); }

extern "C" bool catch_in_plugin(void (*thrower)()) {
    try {
        thrower();
    } catch (NSString *string) {
        return [string isEqual:@"an object"];
    } catch (const std::runtime_error &) {
        return std::uncaught_exceptions() == 0;
    }
    return false;
}

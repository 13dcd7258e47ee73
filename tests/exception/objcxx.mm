// What C++ can do with a thrown object, and what Objective-C++ can do with other exceptions.
#import "cat.h"
#import "parts/foreign.h"
#import "parts/routes.h"
#include <exception>
#import <objc/objc-exception.h>
#include <stdexcept>
#include <thread>

@interface Kitten : Cat
@end
@implementation Kitten
@end

static void classify(const std::exception_ptr &exception) {
    try {
        std::rethrow_exception(exception);
    } catch (Kitten *kitten) {
        note("%s", object_getClassName(kitten));
    } catch (Cat *cat) {
        note("cat");
    } catch (id object) {
        note(object ? "id" : "nil");
    } catch (...) {
        note("other");
    }
}

static std::exception_ptr capture(id object) {
    try {
        throw_object(object);
    } catch (...) {
        return std::current_exception();
    }
    return nullptr;
}

static void exception_pointers() {
    static Cat *const cat = [Cat new], *const kitten = [Kitten new];
    classify(capture(kitten));
    classify(capture(cat));
    classify(capture(@"text"));
    classify(capture(nil));
    std::thread(classify, capture(kitten)).join();
    CHECK_NOTES("Kitten cat id nil Kitten");

    classify(std::make_exception_ptr(kitten));
    classify(std::make_exception_ptr((id)cat));
    classify(std::make_exception_ptr(&deaths));
    CHECK_EQUAL(objc_set_apple_compatible_objcxx_exceptions(0), 1);
    classify(std::make_exception_ptr(kitten));
    CHECK_EQUAL(objc_set_apple_compatible_objcxx_exceptions(1), 0);
    CHECK_NOTES("Kitten cat other cat");
}

static void pointer_keeps_object() {
    std::exception_ptr kept;
    deaths = 0;
    @autoreleasepool {
        try {
            throw [Cat new];
        } catch (Cat *) {
            kept = std::current_exception();
        }
    }
    CHECK_EQUAL(deaths, 0);
    kept = nullptr;
    CHECK_EQUAL(deaths, 1);
}

static void pass_through(void (*thrower)()) {
    struct Guard {
        ~Guard() { note("destructor"); }
    } guard;
    @try {
        @try {
            thrower();
        } @catch (NSString *string) {
            FAIL("a string was caught");
        } @catch (...) {
            note("rethrow");
            @throw;
        }
    } @finally {
        note("finally");
    }
}

[[maybe_unused]] static void *swallow_cancellation(void *) {
    @try {
        @try {
            pass_through(cancel_thread);
        } @catch (...) {
            note("swallow");
        }
        FAIL("the thread outlived its cancellation");
    } @finally {
        note("last");
    }
    return nullptr;
}

static void rethrow_inside_cxx_handler() {
    @try {
        throw std::runtime_error("outer");
    } @catch (...) {
        try {
            throw 1;
        } catch (int) {
            @throw;
        }
    }
}

static void other_exceptions() {
    try {
        rethrow_inside_cxx_handler();
    } catch (const std::runtime_error &error) {
        note("%s", error.what());
    }
    CHECK_NOTES("outer");
    CHECK(!std::current_exception());
    try {
        pass_through([] { throw "text"; });
    } catch (const char *text) {
        note("%s", text);
    }
    CHECK_NOTES("rethrow finally destructor text");
    try {
        pass_through(throw_foreign);
    } catch (...) {
        note("foreign");
    }
    CHECK_NOTES("rethrow finally destructor foreign destroyed");
#ifdef __GLIBC__ // musl cancels without unwinding
    check_cancelled([](void *) -> void * { return pass_through(cancel_thread), nullptr; });
    CHECK_NOTES("rethrow finally destructor");
    check_cancelled(swallow_cancellation);
    CHECK_NOTES("rethrow finally destructor swallow last");
#endif
}

static void must_not_throw() noexcept { throw_object(@"lost"); }
static void print_exception(id exception) { fprintf(stderr, "handler saw %s\n", [exception UTF8String]); }

static void say_what_ended_the_program() {
    forget_notes();
    if (std::current_exception()) classify(std::current_exception());
    fprintf(stderr, "terminated by [%s]\n", check_notes);
    abort();
}

static void terminating() {
    CHECK_ABORTS("terminated by [cat]", std::set_terminate(say_what_ended_the_program); throw_object([Cat new]));
    CHECK_ABORTS("terminated by []", std::set_terminate(say_what_ended_the_program); objc_terminate());
    objc_setUncaughtExceptionHandler(print_exception);
    CHECK_ABORTS("handler saw lost", must_not_throw());
    CHECK_ABORTS("handler saw lost", std::rethrow_exception(capture(@"lost")));
    CHECK_ABORTS("uncaught exception of class Cat", objc_setUncaughtExceptionHandler(nullptr);
                 pass_through([] { throw_object([Cat new]); }));
    CHECK_ABORTS("the reason", pass_through([] { throw std::runtime_error("the reason"); }));
}

int main() {
    along_both_routes(exception_pointers);
    pointer_keeps_object();
    other_exceptions();
    along_both_routes(terminating);
}

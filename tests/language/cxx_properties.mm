// An atomic property of a C++ class is copied by its own code, which may throw or use other properties.
#import "threads.h"
#import <Foundation/Foundation.h>
#include <atomic>
#include <string>

struct Fussy {
    int value = 0;
    Fussy(int initial = 0) : value(initial) {}
    Fussy(const Fussy &other) : value(other.value) {}
    Fussy &operator=(const Fussy &other);
};

@interface Label : NSObject
@property(atomic) std::string text;
@property(atomic) Fussy fussy;
@end
@implementation Label
@end

static Label *label;

Fussy &Fussy::operator=(const Fussy &other) { // NOLINT(cert-oop54-cpp)
    if (other.value < 0) throw other.value;
    value = other.value + int(label.text.size());
    return *this;
}

int main() {
    label = [Label new];
    static std::atomic<int> serial;
    on_threads(4, ^{
        std::string mine(100, char('a' + serial++));
        for (int round = 0; round < 2000; round++) {
            label.text = mine;
            std::string seen = label.text;
            CHECK(seen.size() == 100 && seen.front() == seen.back());
        }
    });

    label.fussy = Fussy(1);
    try {
        label.fussy = Fussy(-1);
        FAIL("nothing was thrown");
    } catch (int) {
    }
    on_threads(1, ^{
        CHECK_EQUAL(label.fussy.value, 101);
    });
}

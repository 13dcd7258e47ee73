// An argument outlives a store to the variable that was its only owner.
// test: flags -O2
#include "check.h"
#import <objc/NSObject.h>

static int deaths;

@interface Mortal : NSObject
@end

@implementation Mortal
- (void)dealloc {
    deaths++;
}
@end

// Neither is static, so that the compiler cannot see how they are used.
id variable;

__attribute__((noinline, weak)) void check_alive(__unsafe_unretained id object) { CHECK_EQUAL(deaths, 0); }

__attribute__((noinline, weak)) void replace(__unsafe_unretained id other, id argument) {
    variable = other;
    check_alive(argument);
}

int main(void) {
    id other = [NSObject new];
    variable = [Mortal new];
    replace(other, variable);
    CHECK_EQUAL(deaths, 1);
}

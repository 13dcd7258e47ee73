// NSLog writes one stamped line, and needs no pool.
// test: stderr \A\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} log\[\d+:\d+\] <Cat: 0x[0-9a-f]+> is 猫 number 1$
// test: stderr \] one newline\n\d
// test: stderr \] \n\Z
#import "cat.h"

int main(void) {
    errno = EDOM;
    NSLog(@"%@ is %@ number %d", [Cat new], @"猫", 1);
    NSLog(@"one newline\n");
    NSLog(@"%s", "");
    CHECK(errno == EDOM && PENDING() == 0 && deaths == 1);
}

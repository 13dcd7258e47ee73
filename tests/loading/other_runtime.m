// Another runtime that comes first in the process is named, before any call can go to it.
// test: requires shared-runtime
// test: library parts/rival.c
// test: aborts
// test: stderr rival\.so is another Objective-C runtime
#import <objc/runtime.h>

int main(void) { return !sel_registerName("name"); }

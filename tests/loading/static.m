// A program with no shared library at all.
// test: with parts/animal_mrc.m
// test: link -static
// test: requires no-sanitizer
#import "parts/dog.h"

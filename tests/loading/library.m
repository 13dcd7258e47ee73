// A program extends a class from a shared library.
// test: library parts/animal_mrc.m
#import "parts/dog.h"

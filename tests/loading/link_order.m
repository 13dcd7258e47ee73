// A subclass and a category come before their class on the link line.
// test: with parts/animal_mrc.m
#import "parts/dog.h"

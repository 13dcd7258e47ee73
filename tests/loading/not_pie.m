// An executable at a fixed address takes copy relocations of the runtime's data.
// test: library parts/animal_mrc.m
// test: flags -fno-pie
// test: link -no-pie
#import "parts/dog.h"

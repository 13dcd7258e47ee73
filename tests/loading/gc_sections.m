// Metadata that nothing refers to survives the linker's garbage collection.
// test: library parts/animal_mrc.m
// test: flags -ffunction-sections -fdata-sections -fvisibility=hidden
// test: link -Wl,--gc-sections
#import "parts/dog.h"

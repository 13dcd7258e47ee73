// What the Foundation programs share. Each is one case of the suite, made of steps that check their own results.
#pragma once
#import "../support/harness.h"
#import <Foundation/Foundation.h>

// Runs one step of a program in a pool of its own. With BENCH_STEPS in the environment, prints its CPU time.
void step(const char *name, void (^body)(void));

// A made-up word. Each number has its own, and small numbers have short ones.
NSString *word_for(unsigned long number);

// A number below the limit, with small ones the most common, as words are in a text.
unsigned long skewed_random(unsigned long *state, unsigned long limit);

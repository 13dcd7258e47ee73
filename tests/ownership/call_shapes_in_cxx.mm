// In Objective-C++, any strong local gives the calls after it a clean-up. The stack protector keeps clang 14 from
// making tail calls.
// test: requires no-sanitizer
// test: flags -fstack-protector-strong
// test: with parts/keeper_mrc.m
#import "parts/call_shapes.h"

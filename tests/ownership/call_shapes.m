// test: requires no-sanitizer
// test: with parts/keeper_mrc.m
#import "parts/call_shapes.h"

// A class that counts its deaths, and the two measures of ownership. One source of a program may import this.
#pragma once
#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/objc-arc.h>
#import <objc/runtime.h>

// Under ARC, counts are exact only at -O0: the optimiser may remove balanced pairs.
#define COUNT(object) object_getRetainCount_np(object)
#define PENDING() objc_arc_autorelease_count_np()

// Not static: clang 14 assumes that releasing an object leaves a file's private variables alone.
int deaths;

@interface Cat : NSObject
@end

@implementation Cat
- (void)dealloc {
    deaths++;
#if !__has_feature(objc_arc)
    [super dealloc];
#endif
}
@end

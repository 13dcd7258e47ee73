// The built-in base classes: NSObject, strings, exceptions, pools and NSLog.
// For collections and the rest of Foundation, build with `holdfast cc --gnustep`.
#pragma once
#import <Foundation/CFBase.h>
#import <Foundation/NSAutoreleasePool.h>
#import <Foundation/NSEnumerator.h>
#import <Foundation/NSException.h>
#import <Foundation/NSObjCRuntime.h>
#import <Foundation/NSObject.h>
#import <Foundation/NSRange.h>
#import <Foundation/NSString.h>

// Programs written for Apple's Foundation or for GNUstep's expect these to come with it.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <objc/blocks_runtime.h>
#include <objc/runtime.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// Adds the way from a run loop to its Core Foundation counterpart.
#ifndef HOLDFAST_NSRUNLOOP_H
#define HOLDFAST_NSRUNLOOP_H
#include <CoreFoundation/CFRunLoop.h>
#include_next <Foundation/NSRunLoop.h>

@interface NSRunLoop (CFRunLoop)
- (CFRunLoopRef)getCFRunLoop CF_RETURNS_NOT_RETAINED;
@end

#endif

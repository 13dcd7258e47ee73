// What Core Foundation adds to an NSRunLoop: observers, sources, blocks, and control from other threads.
//
// Base's loop does the waiting and fires the timers. It calls -_passActivity:inMode: at each point of a run, and the
// rest is done from there. Locks are never held while a callback runs.
#pragma once
#import "bridge.h"

// Returns the mode itself, or the default mode for the common ones.
NSString *hf_concrete_mode(NSString *mode);

@class HfRunLoopItem;

// What a CFRunLoopRef is.
@interface HfRunLoop : NSObject
// Nil until the loop's own thread uses it.
@property(atomic, weak) NSThread *thread;
// Makes the loop pass through its sources and timers again before it next waits.
- (void)wake;
// Runs the block on the loop's thread, in whatever mode, between two callbacks. Only there may Base's loop be changed.
- (void)change:(void (^)(NSRunLoop *loop))change;

// For items.
- (NSArray *)itemsInMode:(NSString *)mode;
// These two return whether anything changed.
- (BOOL)addItem:(HfRunLoopItem *)item mode:(NSString *)mode;
- (BOOL)removeItem:(HfRunLoopItem *)item mode:(NSString *)mode;
@end

// An observer or a source.
@interface HfRunLoopItem : NSObject
@property(nonatomic) CFIndex order;
@property(atomic, readonly) BOOL isInvalid;
- (void)addToLoop:(HfRunLoop *)loop mode:(NSString *)mode;
- (void)removeFromLoop:(HfRunLoop *)loop mode:(NSString *)mode;
- (BOOL)isInLoop:(HfRunLoop *)loop mode:(NSString *)mode;
- (void)invalidate;

// For subclasses.
- (void)wasAddedToLoop:(HfRunLoop *)loop mode:(NSString *)mode;
- (void)wasRemovedFromLoop:(HfRunLoop *)loop mode:(NSString *)mode;
- (void)observeActivity:(CFRunLoopActivity)activity;
// Returns whether there was something to do.
- (BOOL)performIfSignalled;
@end

@interface NSRunLoop (HfCoreFoundation)
// Base has this, and does not declare it.
- (void)_removeTimer:(NSTimer *)timer forMode:(NSString *)mode;
@end

// A correct program whose threads pass data to each other by every ordering that the runtime promises, and by nothing
// else. A race checker must stay silent.
#import "threads.h"
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <stdatomic.h>

typedef struct {
    long words[3];
} Triple;

static int shared;

@interface Parcel : NSObject <NSCopying> {
  @public
    int contents;
}
@property(atomic, strong) id strong;
@property(atomic, copy) id copied;
@property(atomic, weak) id weak;
@property(atomic) Triple triple;
@end

@implementation Parcel
- (id)copyWithZone:(NSZone *)zone {
    Parcel *copy = [Parcel new];
    copy->contents = 1;
    return copy;
}

- (void)dealloc {
    contents = 0;
}
@end

@interface Lazy : NSObject
@end
@implementation Lazy
+ (void)initialize {
    shared++;
}
@end

// Runs the tasks on two threads, one after the other, in a way that tells a race checker nothing.
static void in_turn(Task first, Task second) {
    static atomic_int arrivals, done;
    arrivals = done = 0;
    on_threads(2, ^{
        if (atomic_fetch_add_explicit(&arrivals, 1, memory_order_relaxed) == 0) {
            @autoreleasepool {
                first();
            }
            atomic_store_explicit(&done, 1, memory_order_relaxed);
            return;
        }
        while (!atomic_load_explicit(&done, memory_order_relaxed)) usleep(100);
        second();
    });
}

#define IN_TURN(first, second)                                                                                         \
    in_turn(                                                                                                           \
        ^{                                                                                                             \
            first;                                                                                                     \
        },                                                                                                             \
        ^{                                                                                                             \
            second;                                                                                                    \
        })

#define PUBLISH(write, read) IN_TURN(shared++; write, CHECK(read); shared++)

static void pass_through(__unsafe_unretained Parcel *box, __unsafe_unretained Parcel *item) {
    static char key;
    PUBLISH(box.strong = item, box.strong);
    PUBLISH(box.strong = nil, !box.strong);
    PUBLISH(box.strong = @"short", box.strong);
    PUBLISH(box.strong = [Parcel class], box.strong);
    PUBLISH(box.triple = (Triple){{1}}, box.triple.words[0]);
    PUBLISH(box.weak = item, box.weak);
    PUBLISH(objc_setAssociatedObject(box, &key, item, OBJC_ASSOCIATION_RETAIN), objc_getAssociatedObject(box, &key));
    IN_TURN(box.copied = item, box.copied = nil);
    IN_TURN(objc_setAssociatedObject(box, &key, item, OBJC_ASSOCIATION_COPY), objc_removeAssociatedObjects(box));
    IN_TURN(@synchronized(box) { shared++; }, @synchronized(box) { shared++; });
    IN_TURN(@synchronized([Parcel class]) { shared++; }, @synchronized([Parcel class]) { shared++; });
    IN_TURN(@synchronized(@"short") { shared++; }, @synchronized(@"short") { shared++; });
}

static void share_ownership(void) {
    static Parcel *one, *other;
    one = other = [Parcel new];
    IN_TURN(one->contents++; one = nil, other = nil);

    static Task left, right;
    {
        __block Parcel *captured = [Parcel new];
        left = ^{
            captured = [captured copy];
        };
        right = ^{
            (void)captured;
        };
    }
    IN_TURN(left(); left = nil, CHECK(right); right = nil);
}

static BOOL say_yes(void) { return YES; }
static BOOL say_no(void) { return NO; }

static void share_metadata(void) {
    IN_TURN([Lazy class], [Lazy class]; shared++);
    IN_TURN(sel_registerName("novel:"), CHECK_TEXT(sel_getName(sel_registerName("novel:")), "novel:"));
    IN_TURN(objc_registerClassPair(objc_allocateClassPair([Parcel class], "Made", 0)),
            CHECK_TEXT(class_getName([[objc_getClass("Made") new] class]), "Made"));
    PUBLISH(class_addMethod([Parcel class], @selector(isProxy), (IMP)say_yes, "C@:"), [[Parcel new] isProxy]);
    PUBLISH(class_replaceMethod([Parcel class], @selector(isProxy), (IMP)say_no, NULL), ![[Parcel new] isProxy]);
}

int main(void) {
    Parcel *box __attribute__((objc_precise_lifetime)) = [Parcel new];
    Parcel *item __attribute__((objc_precise_lifetime)) = [Parcel new];
    pass_through(box, item);
    share_ownership();
    share_metadata();
}

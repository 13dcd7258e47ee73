// Base counts through the runtime, also for objects that have no header and classes that release by themselves.
// test: requires foundation
// test: flags --gnustep -fobjc-weak
#import "cat.h"
#include <pthread.h>
#include <stdatomic.h>

@interface Passthrough : Cat
@end
@implementation Passthrough
- (id)retain {
    note("retain");
    return [super retain];
}
- (oneway void)release {
    note("release");
    [super release];
}
- (id)autorelease {
    note("autorelease");
    return [super autorelease];
}
@end

@interface Dying : NSObject
@end
@implementation Dying
- (void)dealloc {
    note("%lu", (unsigned long)COUNT(self));
    [super dealloc];
}
@end

@interface Substitute : NSProxy
@end
@implementation Substitute
- (void)dealloc {
    deaths++;
    [super dealloc];
}
@end

@interface Tracked : NSObject
@end
@implementation Tracked
+ (id)allocWithZone:(NSZone *)zone {
    note("alloc");
    return [super allocWithZone:zone];
}
- (id)init {
    note("init");
    return [super init];
}
@end

static void base_and_the_runtime_share_one_count(void) {
    deaths = 0;
    Cat *cat = [Cat new];
    NSIncrementExtraRefCount(cat);
    objc_retain(cat);
    CHECK_EQUAL(NSExtraRefCount(cat), 2);
    CHECK_EQUAL([cat retainCount], 3);
    CHECK(!NSDecrementExtraRefCountWasZero(cat));
    objc_release(cat);
    CHECK(NSDecrementExtraRefCountWasZero(cat));
    CHECK_EQUAL(deaths, 0);
    [cat dealloc];
    CHECK_EQUAL(deaths, 1);
}

enum { releases = 20000 };
static atomic_int last_releases;

static void *release_many(void *object) {
    for (int i = 0; i < releases; i++) last_releases += NSDecrementExtraRefCountWasZero(object);
    return NULL;
}

static void one_thread_learns_of_the_last_release(void) {
    Cat *cat = [Cat new];
    for (int i = 1; i < 2 * releases; i++) NSIncrementExtraRefCount(cat);
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) CHECK(pthread_create(&threads[i], NULL, release_many, cat) == 0);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    CHECK_EQUAL(last_releases, 1);
    [cat dealloc];
}

static void the_count_is_zero_in_dealloc(void) {
    [[Dying new] release];
    CHECK_NOTES("0");
}

static void overrides_are_called_and_weak_references_still_clear(void) {
    Passthrough *object = [Passthrough new];
    @autoreleasepool {
        objc_autorelease(objc_retain(object));
        CHECK_EQUAL([object retainCount], 2);
    }
    CHECK_EQUAL([object retainCount], 1);
    forget_notes();
    objc_release(objc_retain(object));
    CHECK_NOTES("retain release");
    __weak id weak = object;
    objc_release(object);
    CHECK(weak == nil);
    forget_notes();
}

static void weak_references_to_proxies_clear(void) {
    deaths = 0;
    Substitute *proxy = [Substitute alloc];
    __weak id weak = proxy;
    @autoreleasepool {
        CHECK(weak == proxy);
    }
    [proxy release];
    CHECK_EQUAL(deaths, 1);
    CHECK(weak == nil);
}

static void overridden_alloc_and_init_are_not_skipped(void) {
    [[[Tracked alloc] init] release];
    CHECK_NOTES("alloc init");
}

static void constants_are_immortal(void) {
    id constants[] = {@"too long for a tagged pointer", @"short",
                      ^{
                      }};
    for (int i = 0; i < 3; i++) {
        NSUInteger count = [constants[i] retainCount], hash = [constants[i] hash];
        CHECK(count > 0);
        __weak id weak = constants[i];
        for (int j = 0; j < 3; j++) objc_release(constants[i]);
        CHECK(weak == constants[i]);
        CHECK_EQUAL([constants[i] retainCount], count);
        CHECK_EQUAL([constants[i] hash], hash);
    }
}

static void blocks_have_counts(void) {
    int captured = 7;
    id on_stack = ^{
        return captured;
    };
    CHECK([on_stack retainCount] > 0);
    id on_heap = [on_stack copy];
    CHECK_EQUAL([on_heap retainCount], 1);
    CHECK_EQUAL([[on_heap retain] retainCount], 2);
    [on_heap release];
    [on_heap release];
}

int main(void) {
    @autoreleasepool {
        base_and_the_runtime_share_one_count();
        one_thread_learns_of_the_last_release();
        the_count_is_zero_in_dealloc();
        overrides_are_called_and_weak_references_still_clear();
        weak_references_to_proxies_clear();
        overridden_alloc_and_init_are_not_skipped();
        constants_are_immortal();
        blocks_have_counts();
    }
}

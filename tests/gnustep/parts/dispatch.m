// Blocks on libdispatch's queues. It is built with and without ARC, and told which library should supply _Block_copy.
// The linter reads the next line, which makes the platform's headers declare plain C objects as these builds have.
// test: flags -DOS_OBJECT_USE_OBJC=0
#import "check.h"
#import <Foundation/Foundation.h>
#include <dispatch/dispatch.h>
#include <dlfcn.h>
#include <stdatomic.h>

#if __has_feature(objc_arc)
#define DROP(variable) ((variable) = nil)
#else
#define DROP(variable) ([(variable) release], (variable) = nil)
#endif

static atomic_int deaths;

@interface Parcel : NSObject
@property(nonatomic) int weight;
@end
@implementation Parcel
- (void)dealloc {
    self.weight = 0;
    deaths++;
#if !__has_feature(objc_arc)
    [super dealloc];
#endif
}
@end

// A serial queue releases each block before it starts the next.
static void finish(dispatch_queue_t queue) {
    dispatch_sync(queue, ^{
                  });
}

static void captures_live_until_the_block_has_run(dispatch_queue_t queue) {
    deaths = 0;
    __block int total = 0;
    dispatch_suspend(queue);
    for (int i = 0; i < 100; i++) {
        Parcel *parcel = [Parcel new];
        parcel.weight = 2;
        dispatch_async(queue, ^{
            total += parcel.weight;
        });
        DROP(parcel);
    }
    CHECK_EQUAL(deaths, 0);
    dispatch_resume(queue);
    finish(queue);
    CHECK_EQUAL(total, 200);
    CHECK_EQUAL(deaths, 100);
}

static void weak_references_to_blocks_clear(dispatch_queue_t queue) {
    deaths = 0;
    __weak id weak;
    dispatch_suspend(queue);
    @autoreleasepool {
        Parcel *parcel = [Parcel new];
        dispatch_block_t block = [^{
            parcel.weight++;
        } copy];
        DROP(parcel);
        weak = block;
        dispatch_async(queue, block);
        DROP(block);
    }
    @autoreleasepool {
        CHECK(weak != nil);
    }
    dispatch_resume(queue);
    finish(queue);
    CHECK(weak == nil);
    CHECK_EQUAL(deaths, 1);
}

// libdispatch reads and copies such a block's layout itself.
static void dispatch_blocks_keep_their_captures(dispatch_queue_t queue) {
    __block int weight = 0;
    dispatch_block_t block;
    {
        Parcel *parcel = [Parcel new];
        parcel.weight = 5;
        block = dispatch_block_create(0, ^{
            weight = parcel.weight;
        });
        DROP(parcel);
    }
    deaths = 0;
    dispatch_async(queue, block);
    dispatch_block_wait(block, DISPATCH_TIME_FOREVER);
    finish(queue);
    CHECK(weight == 5 && deaths == 0);
    DROP(block);
    CHECK_EQUAL(deaths, 1);
}

// libdispatch's worker threads have no pool.
static void workers_can_autorelease(dispatch_queue_t queue) {
    __block int weight = 0;
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    dispatch_async(queue, ^{
#if __has_feature(objc_arc)
        __autoreleasing Parcel *parcel = [Parcel new];
#else
        Parcel *parcel = [[Parcel new] autorelease];
#endif
        weight = ++parcel.weight;
        dispatch_semaphore_signal(done);
    });
    dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
    dispatch_release(done);
    CHECK_EQUAL(weight, 1);
}

int main(int argc, char **argv) {
    Dl_info supplier;
    CHECK(argc == 2 && dladdr(dlsym(RTLD_DEFAULT, "_Block_copy"), &supplier));
    CHECK_TEXT(basename(supplier.dli_fname), argv[1]);

    dispatch_queue_t queue = dispatch_queue_create("parcels", DISPATCH_QUEUE_SERIAL);
    captures_live_until_the_block_has_run(queue);
    weak_references_to_blocks_clear(queue);
    dispatch_blocks_keep_their_captures(queue);
    workers_can_autorelease(queue);
    dispatch_release(queue);
}

#import "scenario.h"

@interface Cat : NSObject
@end
@implementation Cat
+ (Cat *)stray {
    return [self new]; // at: stray
}
@end

@interface Kitten : Cat
@end
@implementation Kitten
@end

SCENARIO(life) {
    Cat *cat = [Cat stray];                 // at: take
    __weak Cat *weak = cat;                 // at: weak
    @autoreleasepool {                      // at: push
        __autoreleasing Cat *pooled = weak; // at: pooled
        (void)pooled;
    } // at: pop
    puts("last");
    cat = nil;                  // at: last
    puts(weak ? "set" : "nil"); // at: nil
} // at: end

SCENARIO(kinds) {
    id objects[] = {[Cat new], [Kitten new], [NSObject new]};
    id first = objects[0];
    (void)[^{
        [first self];
    } copy];
}

static void *make(void *unused) {
    for (int i = 0; i < 100; i++) (void)[Cat new];
    return NULL;
}

SCENARIO(threads) {
    pthread_t threads[] = {start_thread(make, NULL), start_thread(make, NULL)};
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
}

SCENARIO(crash) {
    life();
    abort(); // at: abort
}

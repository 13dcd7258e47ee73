#import "scenario.h"

typedef struct {
    long numbers[8];
} Large;

static id held;
static __unsafe_unretained id borrowed;

@interface Cat : NSObject {
    id _toy;
    __weak id _owner;
    long _lives;
}
@end

@implementation Cat
- (void)meow {
}

- (Large)measure:(int)what {
    return (Large){{what}};
}

- (void)leaveAndMeow {
    held = nil;  // at: leave
    [self meow]; // at: self
}

- (void)leaveAndPlay {
    _toy = [Cat new];
    held = nil;
    [_toy meow]; // at: toy
}

- (void)leaveAndCall {
    held = nil;
    [_owner meow];
}

- (void)leaveAndCount {
    held = nil;
    _lives = 8;
}
@end

@interface Clingy : NSObject
@end
@implementation Clingy
- (void)dealloc {
    held = self; // at: escape
}
@end

__attribute__((noinline)) static void make_dangling(void) {
    held = [Cat new]; // at: new
    borrowed = held;
    held = nil; // at: release
    __asm__ volatile("");
}

static void lend(void) {
    held = [Cat new];
    borrowed = held;
}

SCENARIO(message) {
    make_dangling();
    puts("before");
    [borrowed meow]; // at: message
    puts("after");
}

SCENARIO(structure_message) {
    make_dangling();
    printf("%ld", [(Cat *)borrowed measure:1].numbers[0]);
}

SCENARIO(retain) {
    make_dangling();
    held = borrowed;
}

SCENARIO(weak_to_dead) {
    static __weak id weak;
    make_dangling();
    weak = borrowed;
    held = weak;
}

SCENARIO(self_freed) {
    lend();
    [borrowed leaveAndMeow];
}
SCENARIO(ivar_read) {
    lend();
    [borrowed leaveAndPlay];
}
SCENARIO(weak_ivar_read) {
    lend();
    [borrowed leaveAndCall];
}
SCENARIO(ivar_write) {
    lend();
    [borrowed leaveAndCount];
}

SCENARIO(ivar_write_long_ago) {
    lend();
    [borrowed leaveAndCount];
    for (int i = 0; i < 20000; i++) held = [Cat new];
    puts("after");
}

SCENARIO(escape) { (void)[Clingy new]; }

SCENARIO(foreign_weak) {
    static __weak id weak;
    held = [Cat new];
    *(void **)(void *)&weak = (__bridge void *)held;
    [weak meow]; // at: weak
}

static void *use(void *unused) {
    [borrowed meow];
    return NULL;
}

SCENARIO(on_thread) {
    make_dangling();
    pthread_join(start_thread(use, NULL), NULL);
}

SCENARIO(in_child) {
    make_dangling();
    if (fork() == 0) _exit(use(NULL) != NULL);
    wait(NULL);
}

static volatile int bottomless = 1;
static long descend(long depth) { return bottomless ? descend(depth + 1) + bottomless : 0; }

SCENARIO(overflow) { printf("%ld", descend(0)); }

static void *overflow_here(void *unused) {
    overflow();
    return unused;
}

SCENARIO(overflow_on_thread) { pthread_join(start_thread(overflow_here, NULL), NULL); }

SCENARIO(throws) {
    @throw [Cat new]; // at: throw
}

static void *work(void *unused) {
    for (long i = 0; i < size(); i++) {
        @autoreleasepool {
            __block Cat *cat = [Cat new];
            __weak id weak = cat;
            void (^block)(void) = ^{
                @synchronized(cat) {
                    [weak meow];
                }
            };
            objc_setAssociatedObject(cat, &held, [NSString stringWithFormat:@"%ld", i], OBJC_ASSOCIATION_COPY);
            block();
        }
    }
    return NULL;
}

SCENARIO(deep_chain) {
    for (long i = 0; i < size(); i++) {
        Cat *cat = [Cat new];
        objc_setAssociatedObject(cat, &held, held, OBJC_ASSOCIATION_RETAIN);
        held = cat;
    }
    held = nil;
}

SCENARIO(correct) {
    pthread_t threads[] = {start_thread(work, NULL), start_thread(work, NULL)};
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    puts("done");
    exit(7);
}

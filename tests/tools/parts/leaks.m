#import "scenario.h"
#include <fcntl.h>
#include <semaphore.h>
#include <sys/mman.h>

#pragma clang diagnostic ignored "-Warc-retain-cycles"

@interface Child : NSObject
@property(copy) void (^onDone)(void);
@property(weak) id watcher;
@property(unsafe_unretained) id borrower;
@end
@implementation Child
@end

@interface Parent : NSObject
@property Child *child;
@property id extra;
@end
@implementation Parent
@end

@interface Node : NSObject
@property Node *next, *previous;
@end
@implementation Node
@end

static Parent *family(void) {
    Parent *parent = [Parent new]; // at: parent
    parent.child = [Child new];    // at: child
    return parent;
}

static Parent *tangled_family(void) {
    Parent *parent = family();
    parent.child.onDone = ^{ // at: block
        [parent self];
    };
    return parent;
}

static Node *chain(long length, Node *tail) {
    for (long i = 0; i < length; i++) {
        Node *node = [Node new];
        node.next = tail;
        tail = node;
    }
    return tail;
}

static id held;
static __unsafe_unretained id borrowed;
static void *memory;
static __thread void *per_thread;

SCENARIO(through_block) {
    for (long i = 0; i < size(); i++) tangled_family().extra = chain(2, nil);
}

SCENARIO(through_block_variable) {
    __block Child *child = [Child new];
    child.onDone = ^{
        child = nil;
    };
}

SCENARIO(through_nested_blocks) {
    Child *child = [Child new];
    void (^inner)(void) = ^{
        [child self];
    };
    child.onDone = ^{
        inner();
    };
}

SCENARIO(through_association) {
    Parent *parent = family();
    objc_setAssociatedObject(parent.child, &held, parent, OBJC_ASSOCIATION_RETAIN);
}

SCENARIO(behind_unretained_global) { borrowed = tangled_family(); }

SCENARIO(exit_after_cycle) {
    @autoreleasepool {
        tangled_family();
    }
    exit(3);
}

SCENARIO(unreleased_with_back_references) {
    Parent *parent = family();
    parent.child.watcher = parent;
    parent.child.borrower = parent;
    objc_setAssociatedObject(parent.child, &held, parent, OBJC_ASSOCIATION_ASSIGN);
    __weak Parent *weak = parent;
    __unsafe_unretained Parent *unretained = parent;
    __block __unsafe_unretained Parent *variable = parent;
    Node *node = [Node new];
    parent.child.onDone = ^{
        printf("%p %p %p %p", weak, unretained, variable, node);
    };
    (void)(__bridge_retained void *)parent;
}

SCENARIO(held_by_roots) {
    held = tangled_family();
    per_thread = (__bridge_retained void *)tangled_family();
    void **table = calloc(4, sizeof *table);
    table[3] = (__bridge_retained void *)tangled_family();
    char *larger = realloc((void *)table, 4096);
    memory = larger + 8;
    objc_setAssociatedObject([Parent class], &held, tangled_family(), OBJC_ASSOCIATION_RETAIN);
    pthread_key_t key;
    pthread_key_create(&key, NULL);
    pthread_setspecific(key, (__bridge_retained void *)tangled_family());
    void **pages = mmap(NULL, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pages[1000] = (__bridge_retained void *)tangled_family();
}

SCENARIO(exit_while_holding) {
    __attribute__((objc_precise_lifetime)) Parent *parent = tangled_family();
    __autoreleasing Node *pooled = [Node new];
    exit(parent && pooled ? 3 : 4);
}

static sem_t ready;

static void *hold_and_sleep(void *unused) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    __attribute__((objc_precise_lifetime)) Parent *parent = tangled_family();
    per_thread = (__bridge_retained void *)[Node new];
    sem_post(&ready);
    pause();
    [parent self];
    abort();
}

static void *churn(void *unused) {
    sem_post(&ready);
    for (;;) {
        @autoreleasepool {
            Parent *parent = tangled_family();
            objc_setAssociatedObject(parent, &held, chain(3, nil), OBJC_ASSOCIATION_RETAIN);
            void **slot = malloc(sizeof *slot);
            *slot = (__bridge_retained void *)[Node new];
            void **slots = realloc((void *)slot, 5000);
            (void)(__bridge_transfer id) * slots;
            free((void *)slots);
            parent.child.onDone = nil;
        }
    }
}

SCENARIO(held_by_threads) {
    sem_init(&ready, 0, 0);
    for (int i = 0; i < 4; i++) {
        start_thread(i ? churn : hold_and_sleep, NULL);
        sem_wait(&ready);
    }
    usleep(5000);
}

static void *leak(void *unused) {
    @autoreleasepool {
        tangled_family();
    }
    return NULL;
}

SCENARIO(on_ended_thread) { pthread_join(start_thread(leak, NULL), NULL); }

SCENARIO(main_thread_ends_first) {
    start_thread(leak, NULL);
    pthread_exit(NULL);
}

SCENARIO(crash) {
    leak(NULL);
    *(volatile int *)memory = 1; // at: crash
}

SCENARIO(terminated) {
    leak(NULL);
    raise(SIGTERM);
}

SCENARIO(killed) { raise(SIGKILL); }

SCENARIO(child_leaks) {
    held = family();
    for (int leaks = 0; leaks < 2; leaks++) {
        if (fork() == 0) {
            if (leaks) leak(NULL);
            _exit(0);
        }
        int status;
        if (wait(&status) < 0 || status != 0) abort();
    }
}

SCENARIO(parent_leaks) {
    leak(NULL);
    if (fork() == 0) exit(0);
    wait(NULL);
}

SCENARIO(closes_descriptors) {
    leak(NULL);
    closefrom(3);
}

SCENARIO(reuses_descriptors) {
    leak(NULL);
    int own = creat("own", 0600);
    if (own < 0) abort();
    for (int file = own + 1; file < 1024; file++)
        if (close(file) == 0) dup2(own, file);
}

SCENARIO(long_cycle) {
    Node *last = chain(1, nil);
    last.next = chain(size() - 1, last);
}

SCENARIO(long_list) { held = chain(size(), nil); }

SCENARIO(doubly_linked) {
    for (Node *node = chain(size(), nil); node; node = node.next) node.next.previous = node;
}

// Cycles of many different shapes.
SCENARIO(varied) {
    for (long length = 0; length < size(); length++) {
        Parent *first = [Parent new];
        id next = first;
        for (long i = 0; i < length; i++) {
            Parent *parent = [Parent new];
            parent.extra = next;
            next = chain(1, (id)parent);
        }
        first.extra = next;
    }
}

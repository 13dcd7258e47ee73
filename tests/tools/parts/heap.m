// Programs for `holdfast heap` to look at. Each says when it is ready, and goes on until its input ends.
#import "heap.h"
#include <objc/objc-arc.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/mman.h>

#pragma clang diagnostic ignored "-Warc-retain-cycles"

@interface Node : NSObject {
  @public
    Node *_left, *_right;
    __weak id _watched;
    __unsafe_unretained id _borrowed;
    id _payload;
}
@end
@implementation Node
@end

#define LEAF(name)                                                                                                     \
    @interface name : NSObject                                                                                         \
    @end                                                                                                               \
    @implementation name                                                                                               \
    @end

LEAF(Captured)
LEAF(InVariable)
LEAF(FirstAssociated)
LEAF(SecondAssociated)
LEAF(OfClass)
LEAF(Pooled)
LEAF(OnStack)
LEAF(ThreadLocal)
LEAF(InBuffer)
LEAF(Mapped)
LEAF(Watched)
LEAF(Forgotten)
LEAF(Listed)
LEAF(Shared)

#define SIZED(name, bytes, alignment)                                                                                  \
    typedef char name##Bytes __attribute__((vector_size(alignment)));                                                  \
    @interface name : NSObject {                                                                                       \
      @public                                                                                                          \
        name##Bytes _bytes[(bytes) / (alignment)];                                                                     \
        id _next;                                                                                                      \
    }                                                                                                                  \
    @end                                                                                                               \
    @implementation name                                                                                               \
    @end

SIZED(InSlot, 640, 8)
SIZED(InHeap, 5000, 8)
SIZED(InMapping, 1 << 20, 8)

Node *tree, *list, *near, *far;
id sized, text;
void (^handler)(void);
void **buffer;
__thread void *per_thread;

static Node *node(id payload) {
    Node *result = [Node new];
    result->_payload = payload;
    return result;
}

__attribute__((noinline)) static void make_held(void) {
    Captured *captured = [Captured new];
    __block InVariable *variable = [InVariable new];
    Watched *watched = [Watched new];
    __unsafe_unretained id borrowed = watched;
    __weak id weak = watched;
    handler = [^{
        printf("%p %p %p %p", captured, variable, borrowed, weak);
    } copy];

    near = node([Shared new]);
    near->_watched = near->_borrowed = watched;
    far = node(node(node(watched)));
    near->_left = node(near);
    ((Node *)far->_payload)->_left = node(near->_payload);

    static char first, second;
    objc_setAssociatedObject(near, &first, [FirstAssociated new], OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject(near, &second, [SecondAssociated new], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    objc_setAssociatedObject(near, &near, watched, OBJC_ASSOCIATION_ASSIGN);
    objc_setAssociatedObject([Node class], &first, [OfClass new], OBJC_ASSOCIATION_RETAIN);

    InSlot *in_slot = [InSlot new];
    InHeap *in_heap = in_slot->_next = [InHeap new];
    in_heap->_next = [InMapping new];
    sized = in_slot;
    text = [NSString stringWithFormat:@"%@ \"quoted\"\n", @"žluťoučký 🐈"];

    buffer = calloc(100, sizeof(void *));
    buffer[50] = (__bridge_retained void *)[InBuffer new];
    void **pages = mmap(NULL, 1 << 16, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pages[4000] = (__bridge_retained void *)[Mapped new];
    per_thread = (__bridge_retained void *)[ThreadLocal new];
}

__attribute__((noinline)) static void make_leaks(void) {
    for (int i = 0; i < 7; i++) {
        Node *owner = node(nil);
        owner->_payload = [^{
            printf("%p", owner);
        } copy];
        owner->_left = node([Forgotten new]);
    }
}

// The optimiser would drop an autorelease that it can see.
static void (*volatile autorelease)(void *) = (void (*)(void *))objc_autorelease;

static void *hold_on_thread(void *barrier) {
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) id local = [OnStack new];
        for (int i = 0; i < 3; i++) {
            autorelease((__bridge_retained void *)[Pooled new]);
        }
        pthread_barrier_wait(barrier);
        pause();
    }
    return NULL;
}

static void lengthen_list(long count) {
    for (long i = 0; i < count; i++) {
        Node *head = node([Listed new]);
        head->_right = list;
        list = head;
    }
}

// Each line of input lengthens the list by that many.
SCENARIO(holders) {
    @autoreleasepool {
        make_held();
        make_leaks();
        lengthen_list(1000);
    }
    static pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, 2);
    start_thread(hold_on_thread, &barrier);
    pthread_barrier_wait(&barrier);
    for (long count; (count = await_number());) lengthen_list(count);
}

SCENARIO(short_list) {
    lengthen_list(size());
    await_number();
}

Node *roots[3];

// Prints the graph, for the test to work out for itself what each node keeps alive.
SCENARIO(random_graph) {
    enum { COUNT = 120, CLASSES = 24 };
    srandom((unsigned)size());
    @autoreleasepool {
        Class classes[CLASSES];
        for (int i = 0; i < CLASSES; i++) {
            classes[i] = objc_allocateClassPair([Node class], [NSString stringWithFormat:@"Kind%d", i].UTF8String, 0);
            objc_registerClassPair(classes[i]);
        }
        Node *nodes[COUNT];
        for (int i = 0; i < COUNT; i++) nodes[i] = [classes[i % CLASSES] new];
        // The left and right references make a tree, and the others cross it.
        long targets[COUNT][3];
        for (int i = 0; i < COUNT; i++) {
            targets[i][0] = targets[i][1] = -1;
            targets[i][2] = random() % 3 ? -1 : random() % COUNT;
            for (bool is_placed = i == 0; !is_placed;) {
                long *place = &targets[i - 1 - random() % (i < 4 ? i : 4)][random() % 2];
                is_placed = *place < 0;
                if (is_placed) *place = i;
            }
        }
        for (int i = 0; i < COUNT; i++) {
            nodes[i]->_left = targets[i][0] < 0 ? nil : nodes[targets[i][0]];
            nodes[i]->_right = targets[i][1] < 0 ? nil : nodes[targets[i][1]];
            nodes[i]->_payload = targets[i][2] < 0 ? nil : nodes[targets[i][2]];
            printf("%ld,%ld,%ld ", targets[i][0], targets[i][1], targets[i][2]);
        }
        for (int i = 0; i < 3; i++) roots[i] = nodes[i * COUNT / 3];
    }
    await_number();
}

static atomic_long signals_received;
static atomic_bool is_ending;

static void count_signal(int number) { signals_received++; }

static void *allocate(void *unused) {
    void *blocks[64] = {0};
    for (unsigned i = 0; !is_ending; i++) {
        Node *parent = node(i % 50 ? [InSlot new] : [InHeap new]);
        parent->_watched = parent;
        objc_setAssociatedObject(parent, blocks, node(nil), OBJC_ASSOCIATION_RETAIN);
        free(blocks[i % 64]);
        blocks[i % 64] = malloc(i * 7919 % 3000);
    }
    return NULL;
}

static void *end_at_once(void *unused) { return NULL; }

static void *start_and_signal(void *unused) {
    for (long sent = 1; !is_ending; sent++) {
        pthread_join(start_thread(end_at_once, NULL), NULL);
        raise(SIGUSR1);
        if (signals_received != sent) abort();
    }
    return NULL;
}

static void *wait_for_events(void *unused) {
    epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, -1);
#ifdef __x86_64__
    abort();
#endif
    return NULL;
}

static void *serve(void *unused) {
    start_thread(wait_for_events, NULL);
    pthread_t threads[] = {start_thread(allocate, NULL), start_thread(start_and_signal, NULL)};
    await_number();
    is_ending = true;
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    _exit(0);
}

// It aborts if it loses a signal, or if a system call fails. Its main thread has ended.
SCENARIO(busy) {
    signal(SIGUSR1, count_signal);
    lengthen_list(100);
    start_thread(serve, NULL);
    pthread_exit(NULL);
}

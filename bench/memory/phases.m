// Programs that work in phases, and keep some of each phase's results. The figure is the highest growth of resident
// memory, in bytes for each 100 that one phase asks for.
#import "../support/objects.h"
#import "../support/resident.h"
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PHASE_BYTES = 40 << 20, SMALLEST = 24, MOST_ITEMS = PHASE_BYTES / SMALLEST, NO_SURVIVORS = 0 };

// What a phase is made of. Each item has about `size` bytes.
typedef struct {
    void *(*make)(long size);
    void (*drop)(void *item);
} Kind;

static void *make_object(long size) {
    return (__bridge_retained void *)[Leaf allocWithExtraBytes:(unsigned long)size - sizeof(Class)];
}

static void drop_object(void *object) { (void)(__bridge_transfer id)object; }

#define RETURN_BLOCK_IF_IT_FITS(bytes)                                                                                 \
    if (size <= (bytes)) {                                                                                             \
        struct {                                                                                                       \
            char text[(bytes) - 32];                                                                                   \
        } captured = {{(char)size}};                                                                                   \
        char (^block)(void) = ^{                                                                                       \
            return captured.text[0];                                                                                   \
        };                                                                                                             \
        return (__bridge_retained void *)block;                                                                        \
    }

static void *make_block(long size) {
    RETURN_BLOCK_IF_IT_FITS(56)
    RETURN_BLOCK_IF_IT_FITS(104)
    RETURN_BLOCK_IF_IT_FITS(152)
    RETURN_BLOCK_IF_IT_FITS(200)
    RETURN_BLOCK_IF_IT_FITS(248)
    wrong_result(__func__, "size <= 248");
}

static void *make_buffer(long size) { return memset(malloc((size_t)size), 1, (size_t)size); }

static const Kind objects = {make_object, drop_object}, blocks = {make_block, drop_object};
static const Kind buffers = {make_buffer, free};

static void **items;
static long survival; // one item in this many is kept, at random
static double baseline, peak;

static void begin(long one_in) {
    survival = one_in;
    items = resident_variables(MOST_ITEMS);
    baseline = peak = resident_bytes();
}

static void end(void) { report((peak - baseline) * 100 / PHASE_BYTES); }

// One thread's part of a phase.
typedef struct {
    Kind kind;
    long size, first, end;
} Share;

static void *make_share(void *argument) {
    const Share *share = argument;
    for (long i = share->first; i < share->end; i++) REQUIRE((items[i] = share->kind.make(share->size)));
    return NULL;
}

static void *drop_share(void *argument) {
    const Share *share = argument;
    unsigned long state = (unsigned long)(share->first + share->size);
    for (long i = share->first; i < share->end; i++)
        if (!survival || next_random(&state) % (unsigned long)survival) share->kind.drop(items[i]);
    return NULL;
}

// With no `threads`, this one does the work.
static void share_out(void *(*work)(void *), Kind kind, long size, int threads) {
    enum { MOST_THREADS = 64 };
    long count = PHASE_BYTES / size;
    if (!threads) work(&(Share){kind, size, 0, count});
    pthread_t started[MOST_THREADS];
    Share shares[MOST_THREADS];
    for (int i = 0; i < threads; i++) {
        shares[i] = (Share){kind, size, count * i / threads, count * (i + 1) / threads};
        REQUIRE(pthread_create(&started[i], NULL, work, &shares[i]) == 0);
    }
    for (int i = 0; i < threads; i++) pthread_join(started[i], NULL);
}

static void phase_on_threads(Kind kind, long size, int makers, int droppers) {
    share_out(make_share, kind, size, makers);
    double resident = resident_bytes();
    if (resident > peak) peak = resident;
    share_out(drop_share, kind, size, droppers);
}

static void phase(Kind kind, long size) { phase_on_threads(kind, size, 0, 0); }

// Defines a case for each rate of survival.
#define PATTERN(name, ...)                                                                                             \
    static void name(long one_in) {                                                                                    \
        begin(one_in);                                                                                                 \
        __VA_ARGS__;                                                                                                   \
        end();                                                                                                         \
    }                                                                                                                  \
    __attribute__((constructor)) static void add_##name(void) {                                                        \
        add_case("phases_" #name "_10", name, 10);                                                                     \
        add_case("phases_" #name "_100", name, 100);                                                                   \
        add_case("phases_" #name "_1000", name, 1000);                                                                 \
        add_case("phases_" #name "_none", name, NO_SURVIVORS);                                                         \
    }

PATTERN(growing, for (long size = SMALLEST; size < 400; size += 48) phase(objects, size))
PATTERN(shrinking, for (long size = 392; size >= SMALLEST; size -= 48) phase(objects, size))
PATTERN(doubling, for (long size = 56; size < 1000; size *= 2) phase(objects, size))
PATTERN(halving, for (long size = 896; size >= 56; size /= 2) phase(objects, size))
PATTERN(then_large, phase(objects, 56), phase(objects, 2000))
PATTERN(blocks_growing, for (long size = 56; size <= 248; size += 48) phase(blocks, size))
PATTERN(many_threads, for (long size = 56; size < 400; size += 48) phase_on_threads(objects, size, 64, 64))
PATTERN(consumer, for (long size = 56; size < 400; size += 48) phase_on_threads(objects, size, 0, 1))
PATTERN(producers, for (long size = 56; size < 400; size += 48) phase_on_threads(objects, size, 4, 0))
PATTERN(then_malloc, phase(objects, 56), phase(buffers, 200))
PATTERN(then_malloc_wide, phase(objects, 392), phase(buffers, 392))
PATTERN(after_malloc, phase(buffers, 56), phase(objects, 200))
PATTERN(alternating, for (int round = 0; round < 3; round++) phase(objects, 104), phase(buffers, 104))

// Threads that stay alive. Each in turn makes and drops a little of every size, which is what fills a thread's caches.
enum { IDLE_THREADS = 200, ITEMS_OF_A_SIZE = 100 };
static sem_t finished;

static void *work_then_idle(__attribute__((unused)) void *unused) {
    for (long size = SMALLEST; size < 1000; size += 16) {
        Share share = {objects, size, 0, ITEMS_OF_A_SIZE};
        make_share(&share);
        drop_share(&share);
    }
    sem_post(&finished);
    for (;;) pause();
}

CASE(idle_thread, IDLE_THREADS) {
    begin(NO_SURVIVORS);
    sem_init(&finished, 0, 0);
    for (long i = 0; i < n; i++) {
        REQUIRE(pthread_create(&(pthread_t){0}, NULL, work_then_idle, NULL) == 0);
        sem_wait(&finished);
    }
    report((resident_bytes() - baseline) / (double)n);
}

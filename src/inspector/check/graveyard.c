#include "inspector/check/graveyard.h"

#include "inspector/base/memory.h"
#include "inspector/base/settings.h"
#include "inspector/base/shadow.h"

#include <pthread.h>

#ifdef __x86_64__
static const uintptr_t POISON = UINTPTR_MAX << 47;
#else
static const uintptr_t POISON = UINTPTR_MAX << 48;
#endif

// The runtime's prefix, malloc's headers and the shadow.
enum { OVERHEAD = 64 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Life *oldest, *newest;
static Life *unused; // records do not come from malloc, where they would spread the objects out
static size_t bytes_kept;

static size_t cost_of(const Life *life) { return life->size + sizeof *life + OVERHEAD; }

// The runtime still reads a dead block's flags.
static uintptr_t *first_word(const Life *life) {
    return (uintptr_t *)((char *)life->object + (life->is_block ? offsetof(BlockHeader, invoke) : sizeof(Class)));
}

static uintptr_t *end_word(const Life *life) { return (uintptr_t *)life->object + life->size / sizeof(uintptr_t); }

bool is_poisoned(const void *address) { return *(const uintptr_t *)address == (POISON | (uintptr_t)address); }

static Remains find_write(const Life *life) {
    for (const uintptr_t *word = first_word(life), *end = end_word(life); word < end; word++)
        if (!is_poisoned(word)) return (Remains){life, (uintptr_t)word - (uintptr_t)life->object};
    return (Remains){0};
}

Life *life_allocate(void) {
    enum { LIVES_PER_CHUNK = 1 << 19 };
    static Life *fresh, *fresh_end;
    pthread_mutex_lock(&lock);
    Life *life = unused;
    if (life) {
        unused = life->next;
    } else {
        if (fresh == fresh_end)
            fresh_end = (fresh = reserve_densely(LIVES_PER_CHUNK * sizeof *fresh)) + LIVES_PER_CHUNK;
        life = fresh++;
    }
    pthread_mutex_unlock(&lock);
    return life;
}

// The next to leave have long been out of the CPU's caches.
static void prefetch_oldest(void) {
    if (!oldest || !oldest->next) return;
    __builtin_prefetch((char *)oldest->next->object - GRANULE);
    __builtin_prefetch((char *)oldest->next->object + 3 * GRANULE);
    __builtin_prefetch(shadow_of(oldest->next->object));
    __builtin_prefetch(oldest->next->next);
}

// LeakSanitizer would take the dead for leaks.
__attribute__((weak)) void __lsan_ignore_object(const void *address);

Remains graveyard_bury(Life *life) {
    if (__lsan_ignore_object) __lsan_ignore_object(life->object);
    for (uintptr_t *word = first_word(life), *end = end_word(life); word < end; word++)
        *word = POISON | (uintptr_t)word;

    pthread_mutex_lock(&lock);
    *(oldest ? &newest->next : &oldest) = life;
    newest = life;
    bytes_kept += cost_of(life);
    Remains written = {0};
    while (oldest && bytes_kept > settings.keep && !(written = find_write(oldest)).life) {
        Life *leaving = oldest;
        oldest = leaving->next;
        bytes_kept -= cost_of(leaving);
        prefetch_oldest();
        *shadow_of(leaving->object) = 0;
        runtime->free_object(leaving->object);
        leaving->next = unused;
        unused = leaving;
    }
    pthread_mutex_unlock(&lock);
    return written;
}

void graveyard_close(void) { pthread_mutex_lock(&lock); }
static void reopen(void) { pthread_mutex_unlock(&lock); }

__attribute__((constructor)) static void prepare_for_fork(void) { pthread_atfork(graveyard_close, reopen, reopen); }

Remains graveyard_find_poison(uintptr_t pointer) {
    if ((pointer & POISON) != POISON) return (Remains){0};
    for (const Life *life = oldest; life; life = life->next) {
        size_t offset = (pointer & ~POISON) - (uintptr_t)life->object;
        if (offset < life->size) return (Remains){life, offset};
    }
    return (Remains){0};
}

Remains graveyard_find_write(void) {
    Remains written = {0};
    for (const Life *life = oldest; life && !written.life; life = life->next) written = find_write(life);
    return written;
}

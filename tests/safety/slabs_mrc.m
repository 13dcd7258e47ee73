// Objects of every size and alignment share slabs and change threads. Each starts out zeroed and aligned, and keeps
// its bytes until it dies.
#import "threads.h"
#import <Foundation/Foundation.h>
#include <errno.h>
#import <objc/runtime.h>
#include <stdatomic.h>

enum { PLACES = 6000, ROUNDS = 12, THREADS = 3, ALIGNMENTS = 5, LARGEST = 1200 };

// Class N is aligned to 16 << N bytes.
static Class classes[ALIGNMENTS];
static id _Atomic places[PLACES];

// An object's extra bytes begin with their number, and go on with its lowest byte.
static id make(int alignment, size_t extra_bytes) {
    id object = class_createInstance(classes[alignment], extra_bytes);
    CHECK(object && (uintptr_t)object % (16U << alignment) == 0);
    unsigned char *bytes = object_getIndexedIvars(object);
    static const unsigned char zeros[LARGEST + sizeof(size_t)];
    CHECK(memcmp(bytes, zeros, extra_bytes) == 0);
    memset(bytes, (unsigned char)extra_bytes, extra_bytes);
    memcpy(bytes, &extra_bytes, sizeof extra_bytes);
    return object;
}

static void drop(id object) {
    if (!object) return;
    const unsigned char *bytes = object_getIndexedIvars(object);
    size_t extra_bytes;
    memcpy(&extra_bytes, bytes, sizeof extra_bytes);
    unsigned char expected[LARGEST + sizeof(size_t)];
    CHECK(extra_bytes <= sizeof expected);
    memset(expected, (unsigned char)extra_bytes, extra_bytes);
    CHECK(memcmp(bytes + sizeof extra_bytes, expected, extra_bytes - sizeof extra_bytes) == 0);
    CHECK_EQUAL([object retainCount], 1);
    errno = EDOM;
    [object release];
    CHECK_EQUAL(errno, EDOM);
}

// Each round favours other sizes, and ends by dropping most objects.
static void churn(unsigned seed) {
    size_t largest = 1 + (size_t)rand_r(&seed) % LARGEST;
    for (int step = 0; step < PLACES; step++) {
        int alignment = rand_r(&seed) % 4 ? 0 : rand_r(&seed) % ALIGNMENTS;
        id object = make(alignment, sizeof(size_t) + (size_t)rand_r(&seed) % largest);
        drop(atomic_exchange(&places[rand_r(&seed) % PLACES], object));
    }
    for (int place = 0; place < PLACES; place++)
        if (rand_r(&seed) % 2) drop(atomic_exchange(&places[place], nil));
}

// An instance that the program places inside another's extra bytes has no header there.
static void check_lodger(size_t extra_bytes) {
    id host = class_createInstance([NSObject class], extra_bytes);
    char *place = (char *)host + 32;
    id lodger = objc_constructInstance(classes[0], place);
    [[lodger retain] retain];
    CHECK_EQUAL(((uintptr_t *)(void *)place)[-1], 0);
    objc_destructInstance(lodger);
    [host release];
}

// Destructors of thread-specific data may run after the runtime has given up the thread's bins.
static pthread_key_t late_key;

static void allocate_late(void *object) {
    drop(object);
    static _Thread_local int rounds;
    if (++rounds < 3) pthread_setspecific(late_key, make(0, 300 * (size_t)rounds));
}

int main(void) {
    for (int alignment = 0; alignment < ALIGNMENTS; alignment++) {
        char name[16];
        snprintf(name, sizeof name, "Aligned%d", alignment);
        classes[alignment] = objc_allocateClassPair([NSObject class], name, 0);
        CHECK(class_addIvar(classes[alignment], "member", 16U << alignment, (uint8_t)(4 + alignment), "?"));
        objc_registerClassPair(classes[alignment]);
    }
    CHECK_EQUAL(pthread_key_create(&late_key, allocate_late), 0);
    static _Atomic unsigned seed;
    for (int round = 0; round < ROUNDS; round++)
        on_threads(THREADS, ^{
            churn(++seed);
            pthread_setspecific(late_key, make(0, 40));
        });
    for (int place = 0; place < PLACES; place++) drop(places[place]);
    check_lodger(100);
    check_lodger(700);
}

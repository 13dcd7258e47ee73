// Fibres that switch inside their handlers, in every order, each go on with their own exception.
#import "cat.h"
#import "routes.h"
#include <setjmp.h>

#ifndef __GLIBC__
int main(void) { SKIP("musl has no makecontext"); }
#else
#include <ucontext.h>

#define OPAQUE __attribute__((noinline))

enum { FIBRES = 3, TURNS = 3 };
static char stacks[FIBRES][128 << 10] __attribute__((aligned(16)));
static ucontext_t scheduler, fibres[FIBRES];
static int running, finished;

static void yield(void) {
    int me = running;
    swapcontext(&fibres[me], &scheduler);
}

static OPAQUE void in_finally(id mine) {
    @try {
        throw_object(mine);
    } @finally {
        yield();
    }
}

static OPAQUE void in_catch_all(id mine) {
    @try {
        throw_object(mine);
    } @catch (...) {
        yield();
        @throw;
    }
}

// An optimised build ends this with a jump to objc_end_catch.
static OPAQUE void swallow(id mine) {
    @try {
        throw_object(mine);
    } @catch (id caught) {
        yield();
    }
}

static OPAQUE void in_nested_handler(id mine) {
    @try {
        throw_object(mine);
    } @catch (Cat *caught) {
        swallow(@"inner");
        @throw;
    }
}

static void (*const shapes[])(id) = {in_finally, in_catch_all, in_nested_handler};

static void run_fibre(int shape) {
    Cat *mine = [Cat new];
    @try {
        shapes[shape](mine);
    } @catch (Cat *caught) {
        CHECK(caught == mine);
        yield();
        finished++;
    }
    CHECK_EQUAL(COUNT(mine), 1);
    [mine release];
}

static void interleave(void) {
    for (int order = 0; order < 2 * FIBRES; order++) {
        finished = 0;
        for (int i = 0; i < FIBRES; i++) {
            getcontext(&fibres[i]);
            fibres[i].uc_stack.ss_sp = stacks[i];
            fibres[i].uc_stack.ss_size = sizeof stacks[i];
            fibres[i].uc_link = &scheduler;
            makecontext(&fibres[i], (void (*)(void))run_fibre, 1, (i + order) % 3);
        }
        for (int turn = 0; turn < TURNS * FIBRES; turn++) {
            running = order < FIBRES ? turn % FIBRES : FIBRES - 1 - (turn + turn / FIBRES) % FIBRES;
            swapcontext(&scheduler, &fibres[running]);
        }
        CHECK_EQUAL(finished, FIBRES);
    }
}

static jmp_buf escape;

static OPAQUE void jump_out_of_handler(void) {
    @try {
        throw_object(@"abandoned");
    } @catch (id caught) {
        longjmp(escape, 1);
    }
}

static void rethrow_after_longjmp(void) {
    @try {
        @try {
            throw_object(@"outer");
        } @catch (...) {
            if (!setjmp(escape)) jump_out_of_handler();
            @throw;
        }
    } @catch (NSString *caught) {
        note("%s", caught.UTF8String);
    }
    CHECK_NOTES("outer");
}

int main(void) {
    along_both_routes(interleave);
    along_both_routes(rethrow_after_longjmp);
}
#endif

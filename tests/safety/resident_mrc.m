// Resident memory follows what is alive, whatever died before and whichever few objects outlived it.
// test: requires no-sanitizer native
#import "threads.h"
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

enum { MB = 1 << 20, PHASE = 12 * MB, SMALLEST = 56, NEVER = 0 };

static void *items[PHASE / SMALLEST];
static long baseline;

static long status_bytes(const char *file, const char *label) {
    FILE *status = fopen(file, "r");
    CHECK(status);
    long kilobytes = -1;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, label, strlen(label)) == 0) kilobytes = strtol(line + strlen(label), NULL, 10);
    CHECK(!fclose(status) && kilobytes >= 0);
    return kilobytes << 10;
}

static long resident(void) { return status_bytes("/proc/self/smaps_rollup", "Anonymous:"); }
static long mapped(void) { return status_bytes("/proc/self/status", "VmSize:"); }

#define CHECK_GROWTH(limit)                                                                                            \
    (resident() - baseline <= (limit) ? (void)0                                                                        \
                                      : FAIL("grew by %ld bytes, not %ld", resident() - baseline, (long)(limit)))

static void make_objects(size_t size) {
    for (size_t i = 0; i < PHASE / size; i++) items[i] = class_createInstance([NSObject class], size - sizeof(Class));
}

static bool survives(size_t index, size_t one_in) { return one_in != NEVER && index % one_in == 0; }

static void drop_objects(size_t size, size_t one_in) {
    for (size_t i = 0; i < PHASE / size; i++)
        if (!survives(i, one_in)) [(id)items[i] release];
}

// Every page keeps a survivor, so only the gaps between them can serve.
static void gaps_serve_other_sizes(void) {
    static const size_t sizes[] = {SMALLEST, 104, 232, 600, 72};
    for (size_t phase = 0; phase < sizeof sizes / sizeof *sizes; phase++) {
        make_objects(sizes[phase]);
        CHECK_GROWTH(PHASE * 7 / 4);
        drop_objects(sizes[phase], 50);
    }
}

static void gaps_pass_from_thread_to_thread(void) {
    for (size_t size = SMALLEST; size < 300; size += 48) {
        on_threads(1, ^{
            make_objects(size);
        });
        CHECK_GROWTH(PHASE * 7 / 4);
        on_threads(1, ^{
            drop_objects(size, 50);
        });
    }
}

// Two threads that were alive together have separate heaps, and their successor finds the gaps in both.
static void gaps_outlive_a_second_thread(void) {
    on_threads(1, ^{
        [[NSObject new] release];
        on_threads(1, ^{
            make_objects(SMALLEST);
            drop_objects(SMALLEST, 50);
        });
    });
    on_threads(1, ^{
        make_objects(200);
    });
    CHECK_GROWTH(PHASE * 7 / 4);
}

static void pages_between_survivors_are_returned(void) {
    make_objects(SMALLEST);
    drop_objects(SMALLEST, 16 * (size_t)getpagesize() / SMALLEST);
    CHECK_GROWTH(PHASE / 4);
}

static void address_space_is_returned(void) {
    long before = mapped();
    make_objects(SMALLEST);
    drop_objects(SMALLEST, NEVER);
    CHECK(mapped() - before < PHASE / 2);
}

static void follow_malloc(size_t one_in) {
    for (size_t i = 0; i < PHASE / SMALLEST; i++) items[i] = memset(malloc(SMALLEST), 1, SMALLEST);
    for (size_t i = 0; i < PHASE / SMALLEST; i++)
        if (!survives(i, one_in)) free(items[i]);
    make_objects(200);
    CHECK_GROWTH(PHASE * 7 / 4);
}

static void free_pages_of_malloc_are_returned(void) { follow_malloc(5000); }

static void gaps_of_malloc_are_used(void) {
#ifdef __GLIBC__ // musl's malloc keeps sizes apart, so its gaps would serve no other size on any runtime
    follow_malloc(20);
#endif
}

// mlockall and `ulimit -v` count what is mapped, whether or not it is used.
static void few_objects_map_little(void) {
    long before = mapped();
    for (size_t extra_bytes = 0; extra_bytes < 1000; extra_bytes += 16)
        CHECK(class_createInstance([NSObject class], extra_bytes));
    CHECK(mapped() - before < MB);
}

static SEL numbered_selector(int number) {
    char name[32];
    snprintf(name, sizeof name, "selector%d", number);
    return sel_registerName(name);
}

static Class numbered_class(Class superclass, int number) {
    char name[32];
    snprintf(name, sizeof name, "Class%d", number);
    Class cls = objc_allocateClassPair(superclass, name, 0);
    objc_registerClassPair(cls);
    return cls;
}

static void do_nothing(void) {}

// Every other selector has an inherited method.
static void questions_about_methods_are_forgotten(void) {
    enum { COUNT = 600 };
    SEL selectors[COUNT];
    Class parent = numbered_class([NSObject class], COUNT);
    for (int i = 0; i < COUNT; i++) {
        selectors[i] = numbered_selector(i);
        if (i % 2) class_addMethod(parent, selectors[i], (IMP)do_nothing, "v@:");
    }
    for (int number = 0; number < COUNT; number++) {
        Class cls = numbered_class(parent, number);
        for (int i = 0; i < COUNT; i++) CHECK_EQUAL(class_respondsToSelector(cls, selectors[i]), i % 2);
    }
    CHECK_GROWTH(6 * MB);
}

static void flushes_cost_nothing(void) {
    enum { METHODS = 100 };
    SEL selectors[METHODS];
    Class top = numbered_class([NSObject class], 0), middle = numbered_class(top, 1), cls = numbered_class(top, 2);
    for (int i = 0; i < METHODS; i++) class_addMethod(top, selectors[i] = numbered_selector(i), (IMP)do_nothing, "v@:");
    for (int turn = 0; turn < 2000; turn++) {
        class_setSuperclass(cls, turn % 2 ? top : middle);
        for (int i = 0; i < METHODS; i++) CHECK(class_getMethodImplementation(cls, selectors[i]) == (IMP)do_nothing);
    }
    CHECK_GROWTH(MB);
}

static void in_new_process(void (*scenario)(void)) {
    pid_t child = fork();
    if (child == 0) {
        memset((void *)items, 1, sizeof items);
        baseline = resident();
        scenario();
        _exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
    in_new_process(gaps_serve_other_sizes);
    in_new_process(gaps_pass_from_thread_to_thread);
    in_new_process(gaps_outlive_a_second_thread);
    in_new_process(pages_between_survivors_are_returned);
    in_new_process(address_space_is_returned);
    in_new_process(free_pages_of_malloc_are_returned);
    in_new_process(gaps_of_malloc_are_used);
    in_new_process(few_objects_map_little);
    in_new_process(questions_about_methods_are_forgotten);
    in_new_process(flushes_cost_nothing);
}

// Callers without ARC, which keep what they were given and rely on the pool's reference to it.
#import <objc/runtime.h>

id make_cat(void);
void *kept;

id keep_in_global(void) { return kept = make_cat(); }

id keep_through_pointer(void **place) {
    id cat = make_cat();
    *place = cat;
    return cat;
}

id keep_if(int wanted) {
    id cat = make_cat();
    if (wanted) kept = cat;
    return cat;
}

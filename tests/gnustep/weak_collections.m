// Base's weak collections, which move weak variables with realloc and overwrite them with null.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"

enum { count = 1000 };

static void with_cats(void (^while_alive)(NSArray *cats)) {
    deaths = 0;
    @autoreleasepool {
        NSMutableArray *cats = [NSMutableArray array];
        for (int i = 0; i < count; i++) [cats addObject:[Cat new]];
        while_alive(cats);
        CHECK_EQUAL(deaths, 0);
    }
    CHECK_EQUAL(deaths, count);
}

static void a_pointer_array_grows_and_shrinks(void) {
    NSPointerArray *array = [NSPointerArray weakObjectsPointerArray];
    with_cats(^(NSArray *cats) {
        for (Cat *cat in cats) [array addPointer:(__bridge void *)cat];
        [array insertPointer:NULL atIndex:0];
        [array removePointerAtIndex:0];
        [array setCount:count / 2];
        [array setCount:20 * count];
        for (NSUInteger i = 0; i < count; i++)
            CHECK([array pointerAtIndex:i] == (i < count / 2 ? (__bridge void *)cats[i] : NULL));
    });
    for (NSUInteger i = 0; i < array.count; i++) CHECK([array pointerAtIndex:i] == NULL);
    [array compact];
    CHECK_EQUAL(array.count, 0);
}

static void tables_forget_the_dead(void) {
    NSHashTable *set = [NSHashTable weakObjectsHashTable];
    NSMapTable *map = [NSMapTable strongToWeakObjectsMapTable];
    with_cats(^(NSArray *cats) {
        for (NSUInteger i = 0; i < count; i++) {
            [set addObject:cats[i]];
            [map setObject:cats[i] forKey:@(i)];
        }
        for (NSUInteger i = 0; i < count; i++)
            CHECK([set containsObject:cats[i]] && [map objectForKey:@(i)] == cats[i]);
    });
    CHECK_EQUAL(set.allObjects.count, 0);
    for (NSUInteger i = 0; i < count; i++) CHECK([map objectForKey:@(i)] == nil);
}

static int heard;

@implementation Cat (Listening)
- (void)hear:(NSNotification *)notification {
    heard++;
}
@end

static void dead_observers_are_not_notified(void) {
    NSNotificationCenter *centre = [NSNotificationCenter defaultCenter];
    with_cats(^(NSArray *cats) {
        for (Cat *cat in cats) [centre addObserver:cat selector:@selector(hear:) name:@"dinner" object:nil];
        [centre postNotificationName:@"dinner" object:nil];
    });
    [centre postNotificationName:@"dinner" object:nil];
    CHECK_EQUAL(heard, count);
}

int main(void) {
    @autoreleasepool {
        a_pointer_array_grows_and_shrinks();
        tables_forget_the_dead();
        dead_observers_are_not_notified();
    }
}

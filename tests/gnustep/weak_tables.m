// Every way of getting an object out of a weak or unretaining collection, and what each does to its life.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"
#import "outcomes.h"

static void hash_tables(void) {
    NSHashTable *table = [NSHashTable weakObjectsHashTable];
    Cat *cat = [Cat new];
    [table addObject:cat];
    deaths = 0;
    for (int i = 0; i < 40; i++) {
        Cat *passing = [Cat new];
        [table addObject:passing];
        CHECK([table containsObject:passing] && table.count == 2);
    }
    CHECK_EQUAL(deaths, 40);
    for (id member in table) CHECK(member == cat);
    CHECK([table member:cat] == cat && table.anyObject == cat && table.objectEnumerator.nextObject == cat);
    CHECK(NSHashGet(table, (__bridge void *)cat) == (__bridge void *)cat);
    NSHashTable *copy = [table copy];
    CHECK([copy isEqualToHashTable:table] && [copy isSubsetOfHashTable:table] && copy.anyObject == cat);
}

static void map_tables(void) {
    NSMapTable *table = [NSMapTable weakToWeakObjectsMapTable];
    Cat *key = [Cat new], *value = [Cat new];
    [table setObject:value forKey:key];
    deaths = 0;
    for (int i = 0; i < 20; i++) {
        Cat *passing = [Cat new];
        [table setObject:passing forKey:@(i)];
        [table setObject:value forKey:passing];
    }
    CHECK_EQUAL(deaths, 20);
    for (id each in table) CHECK(each == key);
    CHECK_OBJECT(table.keyEnumerator.allObjects, @[ key ]);
    CHECK_OBJECT(table.objectEnumerator.allObjects, @[ value ]);
    CHECK(NSMapGet(table, (__bridge void *)key) == (__bridge void *)value);
    NSMapTable *copy = [table copy];
    CHECK([copy objectForKey:key] == value && [copy isEqual:table]);
}

static void pointer_arrays(void) {
    deaths = 0;
    @autoreleasepool {
        NSPointerArray *array = [NSPointerArray strongObjectsPointerArray];
        for (int i = 0; i < 3; i++) {
            Cat *cat = [Cat new];
            [array insertPointer:(__bridge void *)cat atIndex:0];
        }
        [array insertPointer:NULL atIndex:1];
        [array compact];
        [array removePointerAtIndex:0];
        CHECK(deaths == 1 && array.count == 2);
        CHECK_OBJECT([[array copy] allObjects], array.allObjects);
    }
    CHECK_EQUAL(deaths, 3);

    Cat *cat = [Cat new];
    NSPointerArray *unretained = [NSPointerArray pointerArrayWithOptions:NSPointerFunctionsOpaqueMemory];
    size_t count = COUNT(cat);
    [unretained addPointer:(__bridge void *)cat];
    CHECK_EQUAL(COUNT(cat), count);
}

int main(void) {
    @autoreleasepool {
        hash_tables();
        map_tables();
    }
    @autoreleasepool {
        pointer_arrays();
    }
}

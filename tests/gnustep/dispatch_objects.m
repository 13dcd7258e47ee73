// libdispatch's objects are Objective-C objects, and plain C code shares them with ARC code.
// test: requires foundation
// test: flags --gnustep
// test: with parts/dispatch_from_c.c
#import "cat.h"
#import "outcomes.h"
#include <stdatomic.h>

// In C, with dispatch_retain and dispatch_release.
void *create_queue_in_c(void);
void retain_in_c(void *object);
void release_in_c(void *object);

static atomic_int finalized;

static void finalize(void *context) { finalized++; }

static void watch(dispatch_object_t object) {
    dispatch_set_context(object, &finalized);
    dispatch_set_finalizer_f(object, finalize);
}

static void every_kind_is_counted(void) {
    NSHashTable *living = [NSHashTable weakObjectsHashTable];
    finalized = 0;
    @autoreleasepool {
        dispatch_queue_t queue = dispatch_queue_create("lanes", DISPATCH_QUEUE_CONCURRENT);
        dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, queue);
        dispatch_activate(source);
        NSArray *objects = @[ queue, source, dispatch_group_create(), dispatch_semaphore_create(0) ];
        for (dispatch_object_t object in objects) {
            watch(object);
            [living addObject:object];
            CHECK([object conformsToProtocol:@protocol(OS_dispatch_object)]);
        }
        CHECK_EQUAL(living.allObjects.count, 4);
        CHECK([queue.description hasPrefix:@"<OS_dispatch_queue_concurrent: lanes["]);
    }
    CHECK_EQUAL(living.allObjects.count, 0);
    CHECK_EVENTUALLY(finalized == 4);
}

static void a_queue_outlives_its_references_while_it_has_work(void) {
    dispatch_semaphore_t gate = dispatch_semaphore_create(0);
    __weak dispatch_queue_t weak;
    __weak Cat *associated;
    __block atomic_int runs = 0;
    finalized = 0;
    @autoreleasepool {
        dispatch_queue_t queue = dispatch_queue_create("busy", DISPATCH_QUEUE_SERIAL);
        Cat *cat = [Cat new];
        objc_setAssociatedObject(queue, &finalized, cat, OBJC_ASSOCIATION_RETAIN);
        watch(queue);
        weak = queue;
        associated = cat;
        dispatch_async(queue, ^{
            dispatch_semaphore_wait(gate, DISPATCH_TIME_FOREVER);
        });
        dispatch_async(queue, ^{
            runs++;
        });
    }
    CHECK(!weak && !finalized);
    dispatch_semaphore_signal(gate);
    CHECK_EVENTUALLY(finalized == 1);
    CHECK(runs == 1 && !associated);
}

static void static_objects_never_die(void) {
    dispatch_queue_attr_t attribute = dispatch_queue_attr_make_with_qos_class(DISPATCH_QUEUE_CONCURRENT, 0x11, -1);
    NSArray *objects = @[
        dispatch_get_main_queue(), dispatch_get_global_queue(0, 0), dispatch_data_empty, DISPATCH_QUEUE_CONCURRENT,
        attribute
    ];
    for (id object in objects) {
        for (int i = 0; i < 3; i++) release_in_c((__bridge void *)object);
        __weak id weak = object;
        CHECK(weak == object && [object description].length);
        objc_setAssociatedObject(object, &finalized, @"note", OBJC_ASSOCIATION_RETAIN);
        CHECK_OBJECT(objc_getAssociatedObject(object, &finalized), @"note");
    }
    int priority = 0;
    CHECK_EQUAL(dispatch_queue_get_qos_class(dispatch_queue_create(NULL, attribute), &priority), 0x11);
    CHECK_EQUAL(priority, -1);
}

static void data_is_nsdata(void) {
    __block atomic_int destroyed = 0;
    @autoreleasepool {
        dispatch_data_t head = dispatch_data_create("high ", 5, NULL, ^{
            destroyed++;
        });
        dispatch_data_t tail = dispatch_data_create("tide", 4, NULL, DISPATCH_DATA_DESTRUCTOR_DEFAULT);
        NSData *whole = (NSData *)dispatch_data_create_concat(head, tail);
        NSData *expected = [NSData dataWithBytes:"high tide" length:9];
        CHECK_OBJECT(whole, expected);
        CHECK_OBJECT([whole copy], expected);
        CHECK_OBJECT([whole mutableCopy], expected);
        CHECK_OBJECT([whole subdataWithRange:NSMakeRange(5, 4)], tail);
        CHECK_OBJECT([NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:whole]],
                     expected);
        CHECK_OBJECT((NSData *)dispatch_data_empty, [NSData data]);
    }
    CHECK_EVENTUALLY(destroyed == 1);
}

static void c_shares_the_count(void) {
    void *plain = create_queue_in_c();
    __weak id weak = (__bridge id)plain;
    retain_in_c(plain);
    CHECK_EQUAL(COUNT((__bridge id)plain), 2);
    release_in_c(plain);
    CHECK(weak);
    release_in_c(plain);
    CHECK(!weak);
}

int main(void) {
    _Static_assert(OS_OBJECT_USE_OBJC, "libraries would call dispatch_release");
    @autoreleasepool {
        every_kind_is_counted();
        a_queue_outlives_its_references_while_it_has_work();
        static_objects_never_die();
        data_is_nsdata();
        c_shares_the_count();
    }
}

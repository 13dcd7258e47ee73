// A program for `holdfast heap` that keeps objects in Foundation's collections and in dispatch objects.
// test: flags --gnustep
#import "heap.h"

#define LEAF(name)                                                                                                     \
    @interface name : NSObject                                                                                         \
    @end                                                                                                               \
    @implementation name                                                                                               \
    @end

LEAF(Session)
LEAF(InArray)
LEAF(InSet)
LEAF(InMapTable)
LEAF(InCache)
LEAF(InQueue)
LEAF(InSource)
LEAF(Stale)

@interface Cache : NSObject {
  @public
    NSMutableDictionary *_entries;
    id _payload;
}
@end
@implementation Cache
@end

Cache *sharedCache;
id array, set, mapTable, weakTable, cache, texts, emptyArray, farOwner;
dispatch_queue_t queue;
dispatch_source_t source;

static Cache *holder(id payload) {
    Cache *result = [Cache new];
    result->_payload = payload;
    return result;
}

// malloc gives the array the memory that was just freed, with the pointers that are still in it.
static void leave_stale_pointers(void) {
    enum { COUNT = 40 };
    Stale *stale = [Stale new];
    farOwner = holder(holder(stale));
    void *volatile *freed = malloc(COUNT * sizeof *freed);
    for (int i = 0; i < COUNT; i++) freed[i] = (__bridge void *)stale;
    free((void *)freed);
    emptyArray = [[NSMutableArray alloc] initWithCapacity:COUNT];
    weakTable = [NSHashTable weakObjectsHashTable];
    [weakTable addObject:stale];
}

static void fill_dispatch_objects(void) {
    queue = dispatch_queue_create("suspended", NULL);
    dispatch_suspend(queue);
    for (int i = 0; i < 5; i++) {
        InQueue *pending = [InQueue new];
        dispatch_async(queue, ^{
            [pending self];
        });
    }
    source = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, NULL);
    InSource *handled = [InSource new];
    dispatch_source_set_event_handler(source, ^{
        [handled self];
    });
}

SCENARIO(collections) {
    @autoreleasepool {
        sharedCache = [Cache new];
        sharedCache->_entries = [NSMutableDictionary new];
        for (int i = 0; i < 2000; i++) {
            Session *session = [Session new];
            sharedCache->_entries[[NSString stringWithFormat:@"session number %d", i]] = [^{
                [session self];
            } copy];
        }
        array = @[ [NSMutableArray arrayWithObjects:[InArray new], [InArray new], nil] ];
        set = [NSSet setWithObject:[InSet new]];
        mapTable = [NSMapTable strongToStrongObjectsMapTable];
        [mapTable setObject:[InMapTable new] forKey:@"key"];
        cache = [NSCache new];
        [cache setObject:[InCache new] forKey:@"key"];
        texts = @[
            [NSMutableString stringWithString:@"café au lait"], [NSString stringWithFormat:@"%@!", @"žluťoučký 🐈"]
        ];
        leave_stale_pointers();
        fill_dispatch_objects();
        NSMutableArray *cycle = [NSMutableArray new];
        [cycle addObject:holder(cycle)];
    }
    await_number();
}

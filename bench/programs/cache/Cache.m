#import "Cache.h"

enum { BUCKETS = 256 };

// The list has an empty entry at each end.
@interface Cache ()
@property(nonatomic) Entry *head, *tail;
@end

@implementation Cache {
    Entry *_buckets[BUCKETS];
}

- (instancetype)init {
    if (!(self = [super init])) return nil;
    self.head = [Entry new];
    self.tail = [Entry new];
    self.head.older = self.tail;
    self.tail.newer = self.head;
    return self;
}

- (Entry *)entryFor:(int)key {
    Entry *entry = _buckets[key % BUCKETS];
    while (entry && entry.key != key) entry = entry.nextInBucket;
    if (!entry) return nil;
    [entry unlink];
    [entry linkAfter:self.head];
    return entry;
}

- (void)evict {
    Entry *oldest = self.tail.newer;
    [oldest unlink];
    Entry *entry = _buckets[oldest.key % BUCKETS];
    if (entry == oldest) {
        _buckets[oldest.key % BUCKETS] = oldest.nextInBucket;
    } else {
        while (entry.nextInBucket != oldest) entry = entry.nextInBucket;
        entry.nextInBucket = oldest.nextInBucket;
    }
    self.count--;
}

- (void)store:(int)value under:(int)key {
    if (self.count == self.capacity) [self evict];
    Entry *entry = [Entry new];
    entry.key = key;
    entry.value = value;
    entry.nextInBucket = _buckets[key % BUCKETS];
    _buckets[key % BUCKETS] = entry;
    [entry linkAfter:self.head];
    self.count++;
}
@end

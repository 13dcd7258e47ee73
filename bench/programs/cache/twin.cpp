#include "../workload.h"
#include <memory>

struct Entry;
using Link = std::shared_ptr<Entry>;

struct Entry {
    int key = 0, value = 0;
    Link next_in_bucket, older;
    std::weak_ptr<Entry> newer;
};

static void unlink_entry(const Link &entry) {
    Link newer = entry->newer.lock();
    newer->older = entry->older;
    entry->older->newer = newer;
}

static void link_after(const Link &entry, const Link &newer) {
    entry->older = newer->older;
    entry->newer = newer;
    entry->older->newer = entry;
    newer->older = entry;
}

enum { BUCKETS = 256 };

struct Cache {
    int capacity = 0, count = 0;
    Link head = std::make_shared<Entry>(), tail = std::make_shared<Entry>(), buckets[BUCKETS];

    Cache() {
        head->older = tail;
        tail->newer = head;
    }

    Link entry_for(int key) {
        Link entry = buckets[key % BUCKETS];
        while (entry && entry->key != key) entry = entry->next_in_bucket;
        if (!entry) return nullptr;
        unlink_entry(entry);
        link_after(entry, head);
        return entry;
    }

    void evict() {
        Link oldest = tail->newer.lock();
        unlink_entry(oldest);
        Link entry = buckets[oldest->key % BUCKETS];
        if (entry == oldest) {
            buckets[oldest->key % BUCKETS] = oldest->next_in_bucket;
        } else {
            while (entry->next_in_bucket != oldest) entry = entry->next_in_bucket;
            entry->next_in_bucket = oldest->next_in_bucket;
        }
        count--;
    }

    void store(int value, int key) {
        if (count == capacity) evict();
        Link entry = std::make_shared<Entry>();
        entry->key = key;
        entry->value = value;
        entry->next_in_bucket = buckets[key % BUCKETS];
        buckets[key % BUCKETS] = entry;
        link_after(entry, head);
        count++;
    }
};

int main(int argc, char **argv) {
    auto cache = std::make_shared<Cache>();
    cache->capacity = 512;
    long total = 0;
    for (long round = rounds_from(argc, argv); round > 0; round--) {
        for (int count = 0; count < 5000; count++) {
            int key = random_below(800);
            Link entry = cache->entry_for(key);
            if (entry)
                total += entry->value;
            else
                cache->store(count, key);
        }
    }
    printf("%ld\n", total);
}

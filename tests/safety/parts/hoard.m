// Keeps 20,000 objects of 100 bytes, and prints whether malloc knows of that much memory.
#import <Foundation/Foundation.h>
#include <malloc.h>
#include <stdio.h>

@interface Item : NSObject {
    char bytes[92];
}
@end
@implementation Item
@end

enum { COUNT = 20000 };
Item *items[COUNT];

__attribute__((noinline)) static void hoard_items(void) {
    for (int i = 0; i < COUNT; i++) items[i] = [Item new];
}

int main(void) {
    size_t before = mallinfo2().uordblks;
    hoard_items();
    puts(mallinfo2().uordblks - before >= (size_t)COUNT * 100 ? "malloc" : "slabs");
}

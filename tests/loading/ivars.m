// Ivars move when a superclass is larger than the compiler saw, and keep their alignment and their neighbours.
// test: with parts/animal_mrc.m
#import "parts/animal.h"

typedef float Wide __attribute__((vector_size(32)));
typedef struct {
    _Alignas(64) char bytes[64];
} Line;

@interface Padded : Animal {
  @public
    char letter;
}
@end
@implementation Padded
@end

// These start in the superclass's tail padding.
@interface Packed : Padded {
  @public
    char next;
    unsigned low : 3, middle : 9, high : 20;
    unsigned : 0;
    bool flag : 1;
    short last;
}
@end
@implementation Packed
@end

@interface Aligned : Packed {
  @public
    long double real;
    Wide wide;
    Line line;
    id strong;
    __weak id weak;
}
@end
@implementation Aligned
@end

@interface Empty : Aligned
@end
@implementation Empty
@end

@interface Tailed : Empty {
  @public
    int count;
    int items[];
}
@end
@implementation Tailed
@end

// Without the detour, the optimiser would assume the alignment that is in question.
static bool is_aligned(const void *volatile address, size_t alignment) { return (uintptr_t)address % alignment == 0; }

static void check_instance(Aligned *object) {
    CHECK(is_aligned(&object->real, 16) && is_aligned(&object->wide, _Alignof(Wide)) && is_aligned(&object->line, 64));
    [object fill];
    CHECK(!object->letter && !object->next && !object->low && !object->high && !object->last && !object->strong);
    object->letter = 'a', object->next = 'b', object->last = -2;
    object->low = 5, object->middle = 300, object->high = 999999, object->flag = true;
    object->real = 1.5L, object->wide = (Wide){1, 2, 3, 4, 5, 6, 7, 8};
    memset(&object->line, 7, sizeof object->line);
    object->weak = object->strong = [NSObject new];
    CHECK([object isFull] && object->letter == 'a' && object->next == 'b' && object->last == -2);
    CHECK(object->low == 5 && object->middle == 300 && object->high == 999999 && object->flag);
    CHECK(object->real == 1.5L && object->wide[7] == 8 && object->line.bytes[63] == 7);

    Ivar weak = class_getInstanceVariable([object class], "weak");
    CHECK_EQUAL(ivar_getOffset(weak), (char *)(void *)&object->weak - (char *)(__bridge void *)object);
    CHECK((size_t)ivar_getOffset(weak) + sizeof(id) <= class_getInstanceSize([Aligned class]));
    CHECK(object_getIvar(object, weak) == object->strong);
}

int main(void) {
    Aligned *kept[20];
    for (int i = 0; i < 20; i++) check_instance(kept[i] = i % 2 ? [Aligned new] : [Empty new]);
    CHECK_EQUAL(class_getInstanceSize([Empty class]), class_getInstanceSize([Aligned class]));

    Tailed *tailed = class_createInstance([Tailed class], 5000 * sizeof(int));
    for (tailed->count = 0; tailed->count < 5000; tailed->count++) tailed->items[tailed->count] = -1;
    check_instance(tailed);
    CHECK(tailed->count == 5000 && tailed->items[0] == -1);
}

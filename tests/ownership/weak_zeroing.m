// Every weak variable reads nil from the moment its object starts to die.
#import "cat.h"

static __weak id formed_in_dealloc;
static __weak id watched;

// In the same function as the store, the optimiser would take the stored object for the result of the read.
__attribute__((noinline)) static void check_not_formed(void) { CHECK(formed_in_dealloc == nil); }

@interface Mourner : NSObject
@end
@implementation Mourner
- (void)dealloc {
    CHECK(watched == nil);
    formed_in_dealloc = self;
    check_not_formed();
}
@end

int main(void) {
    enum { many = 100000 };
    __weak id *slots = (__weak id *)calloc(many, sizeof(id));
    Cat *first = [Cat new], *second = [Cat new];
    for (int i = 0; i < many; i++) slots[i] = first;
    for (int i = 0; i < many; i += 2) slots[i] = second;

    // Foundation's pointer arrays move weak variables bitwise.
    __weak id *moved = (__weak id *)memcpy(malloc(many * sizeof(id)), (void *)slots, many * sizeof(id));
    memset((void *)slots, 0x5a, many * sizeof(id));

    first = nil;
    for (int i = 0; i < many; i++) CHECK(moved[i] == (i % 2 ? nil : second));
    second = nil;

    // New objects at the dead ones' addresses do not bring old variables back to life.
    for (int i = 0; i < many; i++) {
        Cat *newcomer = [Cat new];
        watched = newcomer;
        CHECK(moved[i] == nil);
    }
    for (size_t i = 0; i < many * sizeof(id); i++) CHECK(((unsigned char *)(void *)slots)[i] == 0x5a);
    for (int i = 0; i < many; i++) moved[i] = nil;
    free(slots);
    free(moved);

    Mourner *mourner = [Mourner new];
    watched = mourner;
    mourner = nil;
    CHECK(formed_in_dealloc == nil && watched == nil);
}

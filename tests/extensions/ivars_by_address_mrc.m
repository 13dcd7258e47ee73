// A binary built with libobjc2's headers reaches these two calls under their plain names, and passes ivars by address.
#include <cat.h>

Ivar get_by_address(id object, const char *name, void **address) __asm__("object_getInstanceVariable");
Ivar set_by_address(id object, const char *name, const void *address) __asm__("object_setInstanceVariable");

@interface Basket : NSObject {
  @public
    id _cat;
    short _size, _weight;
}
@end
@implementation Basket
@end

int main(void) {
    Basket *basket = [Basket new];
    Cat *cat = [Cat new];
    basket->_weight = 3;
    CHECK(set_by_address(basket, "_cat", (void *)&cat) && basket->_cat == cat);
    CHECK(set_by_address(basket, "_size", &(short){7}) && basket->_size == 7 && basket->_weight == 3);
    void *found = NULL;
    CHECK(get_by_address(basket, "_size", &found) && found == &basket->_size);
    CHECK(get_by_address(basket, "_cat", &found) && found == (void *)&basket->_cat);
    CHECK(!get_by_address(basket, "_lid", &found) && !set_by_address(basket, "_lid", (void *)&cat));

    CHECK(object_getInstanceVariable(basket, "_cat", &found) && found == cat);
    [cat release];
    [basket release];
}

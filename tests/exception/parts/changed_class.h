// A clean-up changes the class of the object in flight. The handler that the search chose still gets it.
#import "cat.h"
#import "routes.h"

#define OPAQUE __attribute__((noinline, disable_tail_calls))

@interface Dog : NSObject
@end
@implementation Dog
@end

static void make_dog(__unsafe_unretained const id *object) { object_setClass(*object, [Dog class]); }

static OPAQUE void throw_and_change(id object) {
    __attribute__((cleanup(make_dog), unused)) __unsafe_unretained id changed = object;
    throw_object(object);
}

static OPAQUE void catch_dog(id object) {
    @try {
        throw_and_change(object);
    } @catch (Dog *dog) {
        FAIL("a handler that the search had passed took the exception");
    }
}

static void catch_cat(void) {
    id object = [Cat new];
    @try {
        catch_dog(object);
    } @catch (Cat *cat) {
        note("%s", object_getClassName(cat));
    }
    CHECK_NOTES("Dog");
}

int main(void) { along_both_routes(catch_cat); }

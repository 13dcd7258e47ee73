// usage: saturation LIMIT
// A count that passes the limit stays there: its object never dies, and nothing beside the count changes.
#import "mortals.h"

static void check_saturation(long limit, bool weakly) {
    id object = new_mortal(PLAIN), weak = nil;
    if (weakly) objc_storeWeak(&weak, object);
    for (long count = 0; count < limit + 2; count++) objc_retain(object);
    CHECK(object_getRetainCount_np(object) == SIZE_MAX);
    objc_storeWeak(&weak, object);
    for (int count = 0; count < 100000; count++) objc_release(object);
    CHECK(object_getRetainCount_np(object) == SIZE_MAX && objc_loadWeakRetained(&weak) == object && !deaths);
    use_mortal(object);
}

int main(int count, char **arguments) {
    check_saturation(strtol(arguments[1], NULL, 10), false);
    check_saturation(strtol(arguments[1], NULL, 10), true);
}

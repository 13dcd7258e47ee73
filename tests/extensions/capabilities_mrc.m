// What the runtime says that it can do, and names for classes.
#import "cat.h"
#import <objc/capabilities.h>

OBJC_REQUIRE_CAPABILITY(OBJC_CAP_ARC)

int main(void) {
    CHECK(objc_test_capability(OBJC_CAP_EXCEPTIONS) && objc_test_capability(OBJC_CAP_SMALL_OBJECTS));
    CHECK(objc_test_capability(OBJC_CAP_NONFRAGILE_IVARS) && objc_test_capability(OBJC_ARC_AUTORELEASE_DEBUG));
    CHECK(!objc_test_capability(OBJC_CAP_GARBAGE_COLLECTION) && !objc_test_capability(OBJC_CAP_TRACING));
    CHECK(!objc_test_capability(-1) && !objc_test_capability(1000));

    int classes = objc_getClassList(NULL, 0);
    CHECK(class_registerAlias_np([Cat class], "Moggy") && objc_getClass("Moggy") == [Cat class]);
    CHECK(class_registerAlias_np([Cat class], "Moggy") && !class_registerAlias_np([NSObject class], "Moggy"));
    CHECK(!class_registerAlias_np([Cat class], "NSObject") && !class_registerAlias_np(Nil, "Nothing"));
    CHECK_EQUAL(objc_getClassList(NULL, 0), classes);
}

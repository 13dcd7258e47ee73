// A property's type may hold commas. One that is nested past the limit is not parsed, and ends at its first comma.
#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

// The type is a chain of pointers to a template with two arguments.
static void check_depth(size_t pointers, const char *expected_end) {
    static char type[1 << 20];
    strcpy((char *)memset(type, '^', pointers) + pointers, "{Pair<a,b>=ii}");
    objc_property_attribute_t attributes[] = {{"T", type}, {"V", "_deep"}};
    class_replaceProperty([NSObject class], "deep", attributes, 2);
    objc_property_t property = class_getProperty([NSObject class], "deep");
    char *found = property_copyAttributeValue(property, "T"), *ivar = property_copyAttributeValue(property, "V");
    CHECK_TEXT(found + pointers, expected_end);
    CHECK_TEXT(ivar, "_deep");
    free(found);
    free(ivar);
}

int main(void) {
    check_depth(255, "{Pair<a,b>=ii}");
    check_depth(256, "{Pair<a");
    check_depth(1000000, "{Pair<a");
}

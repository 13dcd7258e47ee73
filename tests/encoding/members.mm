// The types of methods and the attributes of properties, piece by piece.
#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

template <class First, class Second>
struct Pair {
    First first;
    Second second;
};

@interface Subject : NSObject
@property(nonatomic, copy, getter=title) NSString *name;
@property(nonatomic) Pair<int, short> pair;
@end

@implementation Subject
- (oneway void)take:(const char *)text pair:(Pair<int, short>)pair block:(void (^)(id))block {
}
@end

static void check_copy(char *actual, const char *expected) {
    CHECK_TEXT(actual, expected);
    free(actual);
}

static void method_types() {
    Method method = class_getInstanceMethod([Subject class], @selector(take:pair:block:));
    const char *arguments[] = {"@", ":", "r*", "{Pair<int, short>=is}", "@?", nullptr};
    CHECK_EQUAL(method_getNumberOfArguments(method), 5);
    for (unsigned i = 0; i < 6; i++) check_copy(method_copyArgumentType(method, i), arguments[i]);
    check_copy(method_copyArgumentType(method, UINT_MAX), nullptr);
    check_copy(method_copyReturnType(method), "Vv");

    char buffer[] = "xxxx";
    method_getArgumentType(method, 3, buffer, 3);
    CHECK_TEXT(buffer, "{Pax");
    method_getReturnType(method, buffer, 4);
    CHECK(memcmp(buffer, "Vv\0\0", 4) == 0);
    method_getArgumentType(method, 5, buffer, 4);
    CHECK_TEXT(buffer, "");

    CHECK_EQUAL(method_getNumberOfArguments(nullptr), 0);
    check_copy(method_copyReturnType(nullptr), nullptr);
    buffer[0] = 'x';
    method_getReturnType(nullptr, buffer, 4);
    CHECK_TEXT(buffer, "");
}

static void check_attributes(objc_property_t property, const char *expected) {
    unsigned count = 99;
    objc_property_attribute_t *list = property_copyAttributeList(property, &count);
    for (unsigned i = 0; i < count; i++) note("%s=%s", list[i].name, list[i].value);
    CHECK(count ? !list[count].name : !list);
    free(list);
    CHECK_NOTES(expected);
}

static void property_attributes() {
    Class cls = [Subject class];
    objc_property_t name = class_getProperty(cls, "name");
    check_attributes(name, "T=@\"NSString\" C= N= G=title V=_name");
    check_attributes(class_getProperty(cls, "pair"), "T={Pair<int, short>=is} N= V=_pair");
    check_attributes(nullptr, "");
    check_copy(property_copyAttributeValue(name, "G"), "title");
    check_copy(property_copyAttributeValue(name, "N"), "");
    check_copy(property_copyAttributeValue(name, "W"), nullptr);
    check_copy(property_copyAttributeValue(name, ""), nullptr);
    check_copy(property_copyAttributeValue(name, nullptr), nullptr);
    check_copy(property_copyAttributeValue(nullptr, "T"), nullptr);

    const objc_property_attribute_t made[] = {{"T", "{cut"}, {"R", nullptr}, {"long", "value"}, {"N", ""}};
    CHECK(class_addProperty(cls, "made", made, 4));
    CHECK_TEXT(property_getAttributes(class_getProperty(cls, "made")), "T{cut,\"long\"value,N");
    check_attributes(class_getProperty(cls, "made"), "T={cut long=value N=");
    CHECK(class_addProperty(cls, "bare", nullptr, 0));
    check_attributes(class_getProperty(cls, "bare"), "");
}

int main() {
    method_types();
    property_attributes();
}

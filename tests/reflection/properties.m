// The descriptions of properties, compiled and added.
#import "cat.h"
#import "lists.h"

@interface Pet : NSObject
@property(nonatomic, copy, getter=title, setter=rename:) NSString *name;
@property(readonly) NSRange range;
@property(class, readonly) int population;
@end
@implementation Pet
@dynamic range, population;
@end

@interface Pet (Aging)
@property int age;
@property(class) int oldest;
@end
@implementation Pet (Aging)
@dynamic age, oldest;
@end

@interface Puppy : Pet
@end
@implementation Puppy
@end

static void check_compiled(void) {
    Class meta = object_getClass([Pet class]);
    CHECK_LIST(class_copyPropertyList([Pet class], &count), property_getName(item), "age name range");
    CHECK_LIST(class_copyPropertyList(meta, &count), property_getName(item), "oldest population");
    CHECK_EMPTY(class_copyPropertyList([Puppy class], &count));
    CHECK(class_getProperty(meta, "population") && !class_getProperty([Pet class], "population"));

    objc_property_t name = class_getProperty([Puppy class], "name");
    CHECK_TEXT(property_getAttributes(name), "T@\"NSString\",C,N,Gtitle,Srename:,V_name");
    CHECK_TEXT(property_getAttributes(class_getProperty([Pet class], "range")), "T{_NSRange=QQ},R,D");
    CHECK_LIST(property_copyAttributeList(name, &count), item.name, "C G N S T V");
    CHECK_COPIED_TEXT(property_copyAttributeValue(name, "S"), "rename:");
    CHECK_COPIED_TEXT(property_copyAttributeValue(name, "N"), "");
    CHECK_COPIED_TEXT(property_copyAttributeValue(name, "W"), NULL);
}

static void check_added(void) {
    char name[] = "toy", type[] = "i";
    objc_property_attribute_t attributes[] = {{"T", type}, {"N", ""}, {"V", "_toy"}};
    CHECK(class_addProperty([Puppy class], name, attributes, 3) &&
          !class_addProperty([Puppy class], "toy", attributes, 1));
    name[0] = type[0] = 'd';
    objc_property_t toy = class_getProperty([Puppy class], "toy");
    const char *before = property_getAttributes(toy);
    CHECK_TEXT(before, "Ti,N,V_toy");

    class_replaceProperty([Puppy class], "toy", attributes, 1);
    class_replaceProperty([Puppy class], "bed", NULL, 0);
    class_replaceProperty([Pet class], "age", attributes, 2);
    CHECK_TEXT(property_getAttributes(class_getProperty([Puppy class], "toy")), "Td");
    CHECK_TEXT(property_getAttributes(class_getProperty([Pet class], "age")), "Td,N");
    CHECK_LIST(class_copyPropertyList([Puppy class], &count), property_getName(item), "bed toy");
    CHECK_EMPTY(property_copyAttributeList(class_getProperty([Puppy class], "bed"), &count));
}

int main(void) {
    check_compiled();
    check_added();
}

// Reading and writing ivars by reflection, under each kind of ownership.
// test: with ../lifetime/parts/holder.m
#import "../lifetime/parts/holder.h"
#import "cat.h"
#import "lists.h"

@interface Manual : Holder {
    id plain;
    signed char letters[3];
}
@end
@implementation Manual
@end

static Ivar ivar(const char *name) { return class_getInstanceVariable([Manual class], name); }

static void check_descriptions(void) {
    CHECK_LIST(class_copyIvarList([Holder class], &count), ivar_getName(item), "_number _strong _unretained _weak");
    CHECK_LIST(class_copyIvarList([Manual class], &count), ivar_getTypeEncoding(item), "@ [3c]");
    CHECK_EMPTY(class_copyIvarList([Cat class], &count));
    CHECK(ivar_getOffset(ivar("isa")) == 0 && ivar_getOffset(ivar("_strong")) == 8 &&
          ivar_getOffset(ivar("plain")) == 40);
    CHECK(!ivar("absent") && !class_getInstanceVariable([Holder class], "plain"));
    CHECK_EQUAL(class_getInstanceSize([Manual class]), 56);
    CHECK_TEXT((const char *)class_getIvarLayout([Holder class]), "\x01");
    CHECK_TEXT((const char *)class_getWeakIvarLayout([Holder class]), "\x11");
    CHECK(!class_getIvarLayout([Cat class]) && !class_getWeakIvarLayout([Manual class]));
}

static void check_ownership(void) {
    Manual *object = [Manual new];
    Cat *cat = [Cat new];
    const char *names[] = {"_weak", "_unretained", "plain", "_strong"};
    for (int i = 0; i < 4; i++) {
        object_setIvar(object, ivar(names[i]), cat);
        @autoreleasepool {
            CHECK(object_getIvar(object, ivar(names[i])) == cat);
        }
        CHECK_EQUAL(COUNT(cat), i == 3 ? 2 : 1);
    }
    for (int i = 0; i < 4; i++) object_setIvar(object, ivar(names[i]), nil);
    CHECK_EQUAL(COUNT(cat), 1);

    // Only the ivar of the class without ARC has no known ownership.
    for (int i = 0; i < 4; i++) {
        object_setIvarWithStrongDefault(object, ivar(names[i]), cat);
        CHECK_EQUAL(COUNT(cat), i < 2 ? 1 : i);
    }
    void *value = NULL;
    CHECK(object_getInstanceVariable(object, "plain", &value) == ivar("plain") && value == cat);
    CHECK(object_setInstanceVariableWithStrongDefault(object, "plain", nil) == ivar("plain") && COUNT(cat) == 2);
    CHECK(object_setInstanceVariable(object, "_strong", nil) == ivar("_strong") && COUNT(cat) == 1);
    CHECK(!object_setInstanceVariable(object, "absent", cat) && !object_getInstanceVariable(object, "absent", &value) &&
          !value);
    CHECK(object_getInstanceVariable(object, "plain", NULL));
    [cat release];
    CHECK(!object.weak && !object_getIvar(object, ivar("_weak")));
    CHECK(!object_getIvar((id)(OBJC_SMALL_OBJECT_MASK), ivar("plain")));
    [object release];
}

@interface Scalars : NSObject {
  @public
    int first;
    BOOL flag;
    short last;
}
@end
@implementation Scalars
@end

static void check_scalars(void) {
    Scalars *object = [Scalars new];
    object_setInstanceVariable(object, "last", (void *)(intptr_t)-3);
    object_setInstanceVariableWithStrongDefault(object, "flag", (void *)YES);
    object_setIvar(object, class_getInstanceVariable([Scalars class], "first"), (id)(intptr_t)-7);
    CHECK(object->first == -7 && object->flag == YES && object->last == -3);
    void *value;
    CHECK(object_getInstanceVariable(object, "flag", &value) && value == (void *)YES);
    CHECK_EQUAL((short)(intptr_t)object_getIvar(object, class_getInstanceVariable([Scalars class], "last")), -3);
    [object release];
}

int main(void) {
    check_scalars();
    check_descriptions();
    check_ownership();
}

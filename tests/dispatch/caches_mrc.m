// Whatever the caches hold, a send finds the method that a walk up the classes would, after any change of methods.
#import "threads.h"
#import <Foundation/Foundation.h>

enum { CLASSES = 12, SELECTORS = 300, ANSWERS = 4, NO_METHOD = ANSWERS };

static int answer0(void) { return 0; }
static int answer1(void) { return 1; }
static int answer2(void) { return 2; }
static int answer3(void) { return 3; }
static int no_method(void) { return NO_METHOD; }
static const IMP answers[ANSWERS] = {(IMP)answer0, (IMP)answer1, (IMP)answer2, (IMP)answer3};

static Class classes[CLASSES];
static id objects[CLASSES];
static SEL selectors[SELECTORS];

// The model. Class 0 is the top, and a parent has a lower number than its child.
static int parents[CLASSES], own[CLASSES][SELECTORS];

static int pick(int limit) { return (int)(random() % limit); }

static int definer(int cls, int selector) {
    while (cls && own[cls][selector] == NO_METHOD) cls = parents[cls];
    return cls;
}

static Method method(int cls, int selector) { return class_getInstanceMethod(classes[cls], selectors[selector]); }

static void change(int cls, int selector) {
    int answer = pick(ANSWERS), other = pick(SELECTORS);
    int *inherited = &own[definer(cls, selector)][selector], *partner = &own[definer(cls, other)][other];
    switch (pick(5)) {
    case 0:
        CHECK_EQUAL(class_addMethod(classes[cls], selectors[selector], answers[answer], "i@:"),
                    own[cls][selector] == NO_METHOD);
        if (own[cls][selector] == NO_METHOD) own[cls][selector] = answer;
        break;
    case 1:
        CHECK(class_replaceMethod(classes[cls], selectors[selector], answers[answer], "i@:") ==
              (own[cls][selector] == NO_METHOD ? NULL : answers[own[cls][selector]]));
        own[cls][selector] = answer;
        break;
    case 2:
        if (*inherited == NO_METHOD) break;
        CHECK(method_setImplementation(method(cls, selector), answers[answer]) == answers[*inherited]);
        *inherited = answer;
        break;
    case 3:
        if (*inherited == NO_METHOD || *partner == NO_METHOD) break;
        method_exchangeImplementations(method(cls, selector), method(cls, other));
        answer = *inherited, *inherited = *partner, *partner = answer;
        break;
    default:
        if (!cls || pick(20)) break;
        parents[cls] = pick(cls);
        class_setSuperclass(classes[cls], classes[parents[cls]]);
    }
}

static void check_send(int cls, int selector) {
    int expected = own[definer(cls, selector)][selector];
    SEL sel = selectors[selector];
    CHECK_EQUAL(((int (*)(id, SEL))objc_msgSend)(objects[cls], sel), expected);
    CHECK_EQUAL(class_respondsToSelector(classes[cls], sel), expected != NO_METHOD);
    struct objc_super super = {objects[CLASSES - 1], classes[cls]};
    CHECK_EQUAL(((int (*)(struct objc_super *, SEL))objc_msgSendSuper)(&super, sel), expected);
    if (expected != NO_METHOD) CHECK(objc_msg_lookup(objects[cls], sel) == answers[expected]);
}

static void check_changes(void) {
    for (int round = 0; round < 1000; round++) {
        int selector = pick(SELECTORS);
        for (int cls = 0; cls < CLASSES; cls++) check_send(cls, selector);
        change(pick(CLASSES), selector);
        for (int cls = 0; cls < CLASSES; cls++) check_send(cls, selector), check_send(cls, pick(SELECTORS));
    }
}

// Asks more questions than the classes' own caches may hold answers for, and more than the shared one holds.
static void ask_many_questions(void) {
    for (int number = 0; number < 3000; number++) {
        char name[32];
        snprintf(name, sizeof name, "absent%d", number);
        SEL absent = sel_registerName(name);
        for (int cls = 0; cls < CLASSES; cls++) {
            CHECK(!class_respondsToSelector(classes[cls], absent));
            int selector = number % (SELECTORS / 2);
            CHECK_EQUAL(method(cls, selector) != NULL, own[definer(cls, selector)][selector] != NO_METHOD);
        }
    }
}

@interface Inquisitive : NSObject
@end
@implementation Inquisitive
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (strcmp(sel_getName(selector), "late") != 0) return NO;
    static int calls;
    CHECK_EQUAL(++calls, 1);
    ask_many_questions();
    CHECK(!class_respondsToSelector(self, selector));
    return class_addMethod(self, selector, answers[0], "i@:");
}
@end

// A resolver may ask about its selector, even when the caches have forgotten that it is missing.
static void check_resolver(void) {
    for (int selector = 0; selector < SELECTORS; selector++)
        CHECK(!class_respondsToSelector([Inquisitive class], selectors[selector]));
    CHECK(class_respondsToSelector([Inquisitive class], sel_registerName("late")));
}

// Gives the model selectors that no cache has seen.
static void renew_selectors(const char *prefix) {
    for (int selector = 0; selector < SELECTORS; selector++) {
        char name[32];
        snprintf(name, sizeof name, "%s%d", prefix, selector);
        selectors[selector] = sel_registerName(name);
        for (int cls = 0; cls < CLASSES; cls++) own[cls][selector] = NO_METHOD;
    }
}

int main(void) {
    objc_setForwardHandler((void *)no_method, NULL);
    char name[32];
    for (int cls = 0; cls < CLASSES; cls++) {
        snprintf(name, sizeof name, "Class%d", cls);
        parents[cls] = cls ? pick(cls) : 0;
        classes[cls] = objc_allocateClassPair(cls ? classes[parents[cls]] : [NSObject class], name, 0);
        objc_registerClassPair(classes[cls]);
        objects[cls] = [classes[cls] new];
    }
    renew_selectors("first");
    check_changes();
    ask_many_questions();
    renew_selectors("second");
    check_changes();
    on_threads(2, ^{
        ask_many_questions();
    });
    check_resolver();
}

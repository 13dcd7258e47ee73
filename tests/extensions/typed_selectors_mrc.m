// Selectors that carry types, and the hook for a send whose types disagree with the method's.
// test: flags --no-plugin
#import "cat.h"
#import <objc/hooks.h>

@interface Scale : NSObject
@end
@implementation Scale
- (int)weight {
    return 4;
}
- (void)types {
    note("%s", sel_getType_np(_cmd));
}
@end

static double as_double(id self, SEL selector) { return [self weight]; }

static IMP reconcile(Class cls, SEL selector, struct objc_slot2 *slot) {
    note("%s:%s", class_getName(cls), sel_getType_np(selector));
    CHECK(slot->method == method_getImplementation(class_getInstanceMethod(cls, @selector(weight))));
    return (IMP)as_double;
}

static void check_registry(void) {
    char types[] = "i@:";
    SEL first = sel_registerTypedName_np("size", types), second = sel_registerTypedName_np("size", "d@:");
    types[0] = '?';
    CHECK(first != second && first == sel_registerTypedName_np("size", "i@:"));
    CHECK(sel_isEqual(first, sel_registerName("size")) && sel_isMapped(first));
    CHECK_TEXT(sel_getName(first), "size");
    CHECK_TEXT(sel_getType_np(first), "i@:");
    CHECK(!sel_getType_np(sel_registerName("size")) && !sel_getType_np(@selector(weight)) && !sel_getType_np(NULL));
    CHECK(sel_registerTypedName_np("size", NULL) == sel_registerName("size"));

    const char *found[3] = {NULL};
    SEL selectors[3] = {NULL};
    CHECK(sel_copyTypes_np("size", NULL, 0) == 2 && sel_copyTypes_np("size", found, 1) == 2 && found[0] && !found[1]);
    CHECK(sel_copyTypedSelectors_np("size", selectors, 3) == 2 && !selectors[2]);
    CHECK(selectors[0] == first ? selectors[1] == second : selectors[0] == second && selectors[1] == first);
    CHECK(!sel_copyTypes_np("unheardOf", found, 3) && !sel_copyTypedSelectors_np("unheardOf", selectors, 3));
}

int main(void) {
    _objc_selector_type_mismatch2 = reconcile;
    check_registry();

    // Compiled methods register their types.
    const char *types = NULL;
    CHECK_EQUAL(sel_copyTypes_np("weight", &types, 1), 1);
    CHECK_TEXT(types, "i16@0:8");
    SEL typed = method_getTypedSelector_np(class_getInstanceMethod([Scale class], @selector(weight)));
    CHECK_TEXT(sel_getType_np(typed), "i16@0:8");

    Scale *scale = [Scale new];
#ifndef __NEXT_RUNTIME__
    [scale types];
    CHECK_NOTES("v16@0:8");
#endif
    CHECK_EQUAL([scale weight], 4);
    SEL mistaken = sel_registerTypedName_np("weight", "d16@0:8");
    for (int round = 0; round < 2; round++) CHECK(((double (*)(id, SEL))objc_msgSend)(scale, mistaken) == 4);
    CHECK_EQUAL(((int (*)(id, SEL))objc_msgSend)(scale, sel_registerTypedName_np("weight", "i@:")), 4);
    CHECK_NOTES("Scale:d16@0:8 Scale:d16@0:8");
    [scale release];
}

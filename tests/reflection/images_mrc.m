// Which image a class comes from, and the hooks that supply classes and image names.
// test: plugin parts/zoo.m
#import "cat.h"
#import "lists.h"
#include <dlfcn.h>

@protocol Striped
@end

@interface Tabby : Cat <Striped>
@end
@implementation Tabby
@end

@interface TabbyKitten : Tabby
@end
@implementation TabbyKitten
@end

static void check_enumeration(int line, const void *image, const char *prefix, Protocol *protocol, Class superclass,
                              const char *expected) {
    static const char *names[16];
    __block unsigned count = 0;
    objc_enumerateClasses(image, prefix, protocol, superclass, ^(Class cls, BOOL *stop) {
        CHECK(count < 16 && [cls self] == cls);
        names[count++] = class_getName(cls);
    });
    note_sorted(names, count);
    check_text(__FILE__, line, "the classes", check_notes, expected);
    forget_notes();
}
#define CHECK_CLASSES(...) check_enumeration(__LINE__, __VA_ARGS__)

static objc_hook_getClass previous_class_hook;
static BOOL find_class(const char *name, Class *result) {
    if (strcmp(name, "Moggy") != 0) return previous_class_hook(name, result);
    *result = objc_getClass("Cat");
    return YES;
}

static objc_hook_getImageName previous_image_hook;
static BOOL name_image(Class cls, const char **result) {
    if (cls != [Cat class]) return previous_image_hook(cls, result);
    *result = "basket";
    return YES;
}

static void check_names(Class made) {
    const char *program = class_getImageName([Cat class]), *zoo = class_getImageName(objc_getClass("Zebra"));
    CHECK_TEXT(strrchr(program, '/'), "/images_mrc");
    CHECK_TEXT(strrchr(zoo, '/'), "/zoo.so");
    CHECK_TEXT(class_getImageName(objc_getMetaClass("Cat")), program);
    CHECK(!class_getImageName(made));
    CHECK_LIST(objc_copyClassNamesForImage(program, &count), item, "Cat Tabby TabbyKitten");
    CHECK_LIST(objc_copyClassNamesForImage(zoo, &count), item, "Zebra Zebu");
    CHECK_EMPTY(objc_copyClassNamesForImage("/no/such/image", &count));

    unsigned count, found = 0;
    const char **images = objc_copyImageNames(&count);
    for (unsigned i = 0; i < count; i++) found += strcmp(images[i], program) == 0 || strcmp(images[i], zoo) == 0;
    CHECK(found == 2 && !images[count]);
    free((void *)images);

    objc_setHook_getImageName(name_image, &previous_image_hook);
    CHECK_TEXT(class_getImageName([Cat class]), "basket");
    CHECK_TEXT(class_getImageName([Tabby class]), program);
}

int main(void) {
    void *zoo = dlopen("./zoo.so", RTLD_NOW);
    Class made = objc_allocateClassPair([Tabby class], "Made", 0);
    objc_registerClassPair(made);
    CHECK_CLASSES(NULL, NULL, nil, Nil, "Cat Tabby TabbyKitten");
    CHECK_CLASSES(dlopen(NULL, RTLD_NOW), "TabbyK", nil, Nil, "TabbyKitten");
    CHECK_CLASSES(NULL, NULL, @protocol(Striped), Nil, "Tabby TabbyKitten");
    CHECK_CLASSES(NULL, NULL, nil, [Tabby class], "TabbyKitten");
    CHECK_CLASSES(zoo, NULL, nil, Nil, "Zebra Zebu");
    CHECK_CLASSES(zoo, "Cat", nil, Nil, "");
    CHECK_CLASSES(OBJC_DYNAMIC_CLASSES, NULL, nil, [Cat class], "Made");
    __block int calls = 0;
    objc_enumerateClasses(zoo, NULL, nil, Nil, ^(Class cls, BOOL *stop) {
        *stop = ++calls;
    });
    CHECK_EQUAL(calls, 1);
    ((void (*)(void (^)(Class, BOOL *)))dlsym(zoo, "enumerate_zoo"))(^(Class cls, BOOL *stop) {
        calls += class_getName(cls)[0] == 'Z';
    });
    CHECK_EQUAL(calls, 3);

    check_names(made);

    objc_setHook_getClass(find_class, &previous_class_hook);
    CHECK(objc_getClass("Moggy") == [Cat class] && objc_lookUpClass("Moggy") == [Cat class]);
    CHECK(objc_getClass("Tabby") == [Tabby class] && !objc_getClass("Dog"));
}

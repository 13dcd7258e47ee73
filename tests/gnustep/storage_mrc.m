// What Base assumes about an object's memory: its size, its extra bytes and its isa.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"

static void check_size(id object, size_t least) {
    size_t size = [object sizeOfInstance];
    if (size < least || size > 2 * least + 64)
        FAIL("a %s of %zu bytes reports %zu", object_getClassName(object), least, size);
}

static void objects_know_their_size(void) {
    size_t own = class_getInstanceSize([Cat class]);
    for (size_t extra = 0; extra < 100000; extra = extra * 3 / 2 + 1) {
        // With neighbours, since an allocator may keep objects side by side.
        id objects[3];
        for (int i = 0; i < 3; i++) {
            objects[i] = NSAllocateObject([Cat class], extra, NULL);
            memset((char *)objects[i] + own, 0xff, extra);
        }
        for (int i = 0; i < 3; i++) check_size(objects[i], own + extra);
        CHECK([objects[0] sizeInBytes] >= own + extra);
        for (int i = 0; i < 3; i++) [objects[i] release];
    }
}

static void inline_strings_know_their_size(void) {
    NSString *narrow = [NSString stringWithFormat:@"%0100d", 1];
    CHECK_TEXT(object_getClassName(narrow), "GSCInlineString");
    check_size(narrow, class_getInstanceSize([narrow class]) + 100);
    NSString *wide = [NSString stringWithFormat:@"%C%099d", (unichar)0x732b, 1];
    CHECK_TEXT(object_getClassName(wide), "GSUInlineString");
    check_size(wide, class_getInstanceSize([wide class]) + 200);
}

static void extra_bytes_follow_the_instance_and_start_as_zero(void) {
    enum { extra = 40 };
    for (int round = 0; round < 3; round++) {
        Cat *cat = NSAllocateObject([Cat class], extra, NULL);
        char *bytes = (char *)cat + class_getInstanceSize([Cat class]);
        CHECK(object_getIndexedIvars(cat) == bytes);
        for (int i = 0; i < extra; i++) CHECK_EQUAL(bytes[i], 0);
        memset(bytes, 0xff, extra);
        [cat release];
    }
}

// An allocator that took the size from the class would give this memory to the wrong objects.
static void objects_may_die_as_another_class(void) {
    enum { count = 500, extra = 200 };
    size_t own = class_getInstanceSize([Cat class]);
    for (int i = 0; i < count; i++) {
        id object = NSAllocateObject([Cat class], (NSUInteger)i, NULL);
        object_setClass(object, [NSObject class]);
        [object release];
    }
    id objects[count];
    for (int i = 0; i < count; i++) {
        objects[i] = NSAllocateObject([Cat class], extra, NULL);
        memset((char *)objects[i] + own, i % 100, extra);
    }
    for (int i = 0; i < count; i++) {
        CHECK_EQUAL(((char *)objects[i])[own + extra - 1], i % 100);
        CHECK_EQUAL([objects[i] retainCount], 1);
        [objects[i] release];
    }
}

// Base formats strings in such objects.
static void stack_memory_can_be_given_a_class(void) {
    for (uintptr_t garbage = 0; garbage < 3; garbage++) {
        uintptr_t filler = garbage * 0x5858585858585858, words[] = {filler, filler, filler, filler};
        object_setClass((id)&words[2], [Cat class]);
        CHECK(words[0] == filler && words[1] == filler && words[3] == filler);
        CHECK([(id)&words[2] class] == [Cat class]);
    }
}

static void the_isa_and_superclass_are_plain_pointers(void) {
    Cat *cat = [[Cat new] autorelease];
    Class isa = *(Class *)(void *)cat;
    CHECK(isa == [Cat class]);
    CHECK(((Class *)(void *)isa)[1] == [NSObject class]);
    CHECK(NSZoneFromPointer(cat) == NSDefaultMallocZone());
}

int main(void) {
    @autoreleasepool {
        objects_know_their_size();
        inline_strings_know_their_size();
        extra_bytes_follow_the_instance_and_start_as_zero();
        objects_may_die_as_another_class();
        stack_memory_can_be_given_a_class();
        the_isa_and_superclass_are_plain_pointers();
    }
}

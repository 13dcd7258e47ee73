// A plug-in adds classes, and its categories replace methods that are already in caches.
// test: library parts/animal_mrc.m
// test: plugin parts/bird.m
// test: plugin parts/fish.m
#import "parts/animal.h"
#include <dlfcn.h>

@interface Worm : Animal
@end
@implementation Worm
@end

int main(void) {
    CHECK_NOTES("Animal");
    Worm *worm = [Worm new];
    SEL volume = sel_registerName("volume");
    CHECK_TEXT([worm sound], "silence");
    CHECK_TEXT([Worm kingdom], "animals");
    CHECK(![worm respondsToSelector:volume] && !objc_getClass("Bird") && !objc_getProtocol("Noisy"));

    void *plugin = dlopen("./bird.so", RTLD_LAZY | RTLD_LOCAL);
    CHECK(plugin);
    CHECK(strcmp(check_notes, "Bird Noisy Fish") == 0 || strcmp(check_notes, "Bird Fish Noisy") == 0);
    forget_notes();
    CHECK_TEXT([worm sound], "tweet");
    CHECK_TEXT([Worm kingdom], "birds");
    CHECK([worm respondsToSelector:volume] && [worm conformsToProtocol:objc_getProtocol("Noisy")]);
    CHECK(class_getProperty([Worm class], "volume"));

    // Classes cannot be taken back, so a closed plug-in stays in memory, and does not load twice.
    Animal *bird = [objc_getClass("Bird") new];
    CHECK_EQUAL(dlclose(plugin), 0);
    CHECK_TEXT(bird.name.UTF8String, "a bird from a plug-in");
    CHECK_TEXT([worm sound], "tweet");
    CHECK(dlopen("./bird.so", RTLD_NOW));
    CHECK_NOTES("");
}

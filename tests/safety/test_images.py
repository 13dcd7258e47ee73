"""Unusual ways of linking and loading work, or say why not."""
from itertools import product

from workspace import BUILD, OBJC, Workspace

ABIS = ["--abi=gnustep", "--abi=apple"]
INTERFACES = """#import <Foundation/Foundation.h>
#include <stdio.h>
%s @interface Base : NSObject { long own; }
@end
@interface Derived : Base
@end
"""
BASE = INTERFACES % "" + '@implementation Base\n+ (void)load { puts("Base"); }\n@end\n'
DERIVED = '@implementation Derived\n+ (void)load { puts("Derived"); }\n@end\n'
CATEGORY = INTERFACES % "" + '@implementation Derived (Extra)\n+ (void)load { puts("Extra"); }\n@end\n'
MAIN = "int main(void) { return ![Derived new]; }\n"

PLUGIN = """#import <Foundation/Foundation.h>
int use_runtime(void) __asm__("use_runtime");
int use_runtime(void) {
    __weak id weak;
    @autoreleasepool {
        __autoreleasing id object = [NSObject new];
        @synchronized(weak = object) {
            @try { @throw object; } @catch (id thrown) {}
        }
    }
    __autoreleasing id left_for_the_exit = [NSObject new];
    return weak == nil;
}
"""
# The thread is older than the runtime, and ends after the plug-in has been closed.
HOST = """#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
static pthread_barrier_t turn;
static int (*use_runtime)(void);
static void *work(void *unused) {
    pthread_barrier_wait(&turn);
    printf("%d\\n", use_runtime());
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    return NULL;
}
int main(void) {
    pthread_t thread;
    pthread_barrier_init(&turn, NULL, 2);
    pthread_create(&thread, NULL, work, NULL);
    void *plugin = dlopen("./plugin.so", RTLD_NOW | RTLD_LOCAL);
    if (!plugin) return fputs(dlerror(), stderr), 1;
    use_runtime = dlsym(plugin, "use_runtime");
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    dlclose(plugin);
    pthread_barrier_wait(&turn);
    return pthread_join(thread, NULL);
}
"""


class Images(Workspace):
    def build_host(self) -> None:
        self.execute(OBJC, self.write("host.c", HOST), "-o", "host")

    def test_a_c_program_loads_the_runtime_with_dlopen(self) -> None:
        self.build_host()
        for abi, name in product(ABIS, ["plugin.m", "plugin.mm"]):
            with self.subTest(abi=abi, name=name):
                self.holdfast("cc", abi, "-fPIC", "-shared", self.write(name, PLUGIN), "-o", "plugin.so")
                self.assertEqual(self.execute("./host").stdout, "1\n")

    def test_partial_links(self) -> None:
        self.write("base.m", BASE)
        self.write("derived.m", INTERFACES % "" + DERIVED + MAIN)
        self.write("category.m", CATEGORY)
        for abi in ABIS:
            self.holdfast("cc", abi, "-c", "base.m", "derived.m", "category.m")
            for linker in (["ld"], ["ld.lld"], [str(BUILD / "bin/holdfast"), "cc", "--small-base", abi]):
                with self.subTest(abi=abi, linker=linker):
                    self.execute(*linker, "-r", "category.o", "derived.o", "-o", "one.o")
                    self.execute(*linker, "-r", "base.o", "-o", "two.o")
                    self.holdfast("cc", abi, "one.o", "two.o")
                    self.assertEqual(self.execute("./a.out").stdout, "Base\nDerived\nExtra\n")

    def test_a_plugin_whose_superclass_is_missing_is_refused(self) -> None:
        self.build_host()
        for abi in ABIS:
            with self.subTest(abi):
                source = self.write("plugin.m", INTERFACES % "" + DERIVED)
                self.holdfast("cc", abi, "-fPIC", "-shared", source, "-o", "plugin.so")
                self.assertRegex(self.execute("./host", status=1).stderr, "undefined symbol: .*Base")

    def test_a_weakly_imported_superclass_is_missing(self) -> None:
        source = self.write("main.m", INTERFACES % "__attribute__((weak_import))" + DERIVED + MAIN)
        self.holdfast("cc", "--abi=apple", source)
        # The subclass is missing too, so its +load does not run and +new gives nil.
        result = self.execute("./a.out", status=1)
        self.assertEqual((result.stdout, result.stderr), ("", ""))

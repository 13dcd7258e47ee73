"""GNUmakefile projects, built by plain `make` after `eval "$(holdfast env)"`."""
from pathlib import Path
from unittest import skipUnless

from workspace import BUILD, HAS_FOUNDATION, HOLDFAST, Workspace

COMMON = "include $(GNUSTEP_MAKEFILES)/common.make\n"
FOUNDATION = "#import <Foundation/Foundation.h>\n"
CAT = FOUNDATION + "@interface Cat : NSObject\n- (SEL)purr;\n@end\n"
PROJECT = {
    "GNUmakefile": "GNUSTEP_MAKEFILES := $(shell gnustep-config --variable=GNUSTEP_MAKEFILES)\n" + COMMON + """
SUBPROJECTS = library bundle tool app
include $(GNUSTEP_MAKEFILES)/aggregate.make
""",
    "library/GNUmakefile": COMMON + """
LIBRARY_NAME = libCat
libCat_OBJC_FILES = Cat.m
libCat_HEADER_FILES = Cat.h
include $(GNUSTEP_MAKEFILES)/library.make
""",
    "library/Cat.h": CAT,
    "library/Cat.m": '#import "Cat.h"\n@implementation Cat\n'
                     '- (SEL)purr { [[self retain] release]; return _cmd; }\n@end\n',
    "bundle/GNUmakefile": COMMON + """
BUNDLE_NAME = Toy
Toy_OBJCC_FILES = Toy.mm
Toy_PRINCIPAL_CLASS = Toy
Toy_RESOURCE_FILES = name.txt
include $(GNUSTEP_MAKEFILES)/bundle.make
""",
    "bundle/name.txt": "ball",
    "bundle/Toy.mm": FOUNDATION + "@interface Toy : NSObject\n@end\n@implementation Toy\n@end\n",
    "tool/GNUmakefile": COMMON + """
TOOL_NAME = play
play_OBJC_FILES = play.m
ADDITIONAL_OBJCFLAGS = -fobjc-arc -Werror -I../library
ADDITIONAL_LIB_DIRS = -L../library/obj
ADDITIONAL_TOOL_LIBS = -lCat
include $(GNUSTEP_MAKEFILES)/tool.make
""",
    "tool/play.m": """#import "Cat.h"
static __weak id thrown_past;
static void throw_past(void) {
    id local = [Cat new];
    thrown_past = local;
    @throw @"out";
}
int main(void) {
    @autoreleasepool {
        NSBundle *bundle = [NSBundle bundleWithPath:@"bundle/Toy.bundle"];
        NSString *path = [bundle pathForResource:@"name" ofType:@"txt"];
        NSString *name = [NSString stringWithContentsOfFile:path encoding:NSUTF8StringEncoding error:NULL];
        @try { throw_past(); } @catch (id ignored) {}
        dispatch_sync(dispatch_queue_create("play", NULL), ^{
            printf("%s %s %d %d\\n", NSStringFromClass([bundle principalClass]).UTF8String, name.UTF8String,
                   [[Cat new] purr] == @selector(purr), thrown_past == nil);
        });
    }
}
""",
    "app/GNUmakefile": COMMON + """
APP_NAME = Shop
Shop_OBJC_FILES = main.m
NEEDS_GUI = no
include $(GNUSTEP_MAKEFILES)/application.make
""",
    "app/main.m": FOUNDATION + """int main(void) {
    @autoreleasepool { puts([[[[NSBundle mainBundle] bundlePath] lastPathComponent] UTF8String]); }
}
""",
}


@skipUnless(HAS_FOUNDATION, "needs the whole platform")
class GnustepMake(Workspace):
    def shell(self, command: Path, script: str) -> str:
        """Runs a script as a user with an empty home folder and no settings."""
        result = self.execute("env", "-i", "PATH=/usr/bin:/bin", f"HOME={self.folder}", "sh", "-ec",
                              f'eval "$("$0" env)"; {script}', command)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def test_each_kind_of_project_in_a_moved_installation(self) -> None:
        self.execute("cmake", "--install", BUILD, "--prefix", "first")
        command = (self.folder / "first").rename(self.folder / "mon préfixe") / "bin/holdfast"
        for name, text in PROJECT.items():
            self.write(name, text)
        self.shell(command, "make; make install")
        installed = command.parents[1] / "lib/holdfast/gnustep/bin/play"
        self.assertEqual(self.execute("env", "-i", installed).stdout, "Toy ball 1 1\n")
        self.assertEqual(self.shell(command, "openapp app/Shop.app; openapp Shop"), "Shop.app\n" * 2)
        self.assertNotIn(str(BUILD), self.execute("ldd", installed).stdout)

    def test_the_flags_for_other_builds(self) -> None:
        self.write("main.m", CAT + "@implementation Cat\n- (SEL)purr { return _cmd; }\n@end\n"
                                   "int main(void) {\n"
                                   "return (int)@[@1].count + ([[Cat new] purr] == @selector(purr)); }")
        for flags in ("$(gnustep-config --objc-flags) $(gnustep-config --base-libs)",
                      "$(pkg-config --cflags --libs gnustep-base)"):
            self.shell(HOLDFAST, f"$(gnustep-config --variable=CC) main.m {flags}")
            self.execute("env", "-i", "./a.out", status=2)

    def test_the_settings_can_be_repeated(self) -> None:
        self.assertEqual(self.shell(HOLDFAST, 'env; eval "$("$0" env)"; echo; env').split("\n\n")[1],
                         self.shell(HOLDFAST, "env"))

    def test_base_has_debug_information(self) -> None:
        sections = self.execute("readelf", "--sections", BUILD / "lib/holdfast/gnustep/lib/libgnustep-base.so").stdout
        self.assertIn(".debug_info", sections)

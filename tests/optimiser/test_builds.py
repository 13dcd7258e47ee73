"""The optimiser is on, off or working across files as the flags say, in each way of building.

Each way takes its turn with a compiler and a linker. $EVERY_COMBINATION asks for all of them with each.
"""
import itertools
import os
import shlex
from collections.abc import Callable
from unittest import skipUnless

from workspace import BUILD, COMPILERS, HAS_FOUNDATION, HOLDFAST, Workspace

# A method's constant is in the executable more than once if the method was inlined.
SOURCES = {
    "Far.h": "#import <Foundation/Foundation.h>\n@interface Far : NSObject\n- (int)far:(int)n;\n@end\n",
    "Far.m": '#import "Far.h"\n@implementation Far\n- (int)far:(int)n { return n * 0x5eed1235; }\n@end\n',
    "Near.m": """#define _GNU_SOURCE
#import "Far.h"
#include <stdio.h>
#include <string.h>
@interface Near : NSObject
@end
@implementation Near
- (int)near:(int)n { return n * 0x5eed4321; }
@end
static int is_copied(int constant) {
    static char file[1 << 20];
    char *end = file + fread(file, 1, sizeof file, fopen("/proc/self/exe", "rb"));
    char *first = memmem(file, end - file, &constant, sizeof constant);
    return memmem(first + 1, end - first - 1, &constant, sizeof constant) != NULL;
}
volatile int one = 1;
void report(void) {
    Near *near = [Near new];
    Far *far = [Far new];
    int near_constant = 0, far_constant = 0;
    for (int i = 0; i < one; i++) near_constant += [near near:one], far_constant += [far far:one];
    printf("inlined: near %d, far %d\\n", is_copied(near_constant), is_copied(far_constant));
}
""",
    "main.m": "void report(void);\nint main(void) { report(); }\n",
    "Tests.m": "#import <XCTest/XCTest.h>\nvoid report(void);\n@interface Tests : XCTestCase\n@end\n"
               "@implementation Tests\n- (void)testReport { report(); }\n@end\n",
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.22)
project(Example OBJC)
find_package(Holdfast REQUIRED)
add_executable(program Far.m Near.m main.m)
target_compile_options(program PRIVATE ${FLAGS})
target_link_options(program PRIVATE ${FLAGS} ${LINKER} -Werror)
target_link_libraries(program PRIVATE Holdfast::base)
""",
    "GNUmakefile": """include $(GNUSTEP_MAKEFILES)/common.make
TOOL_NAME = program
program_OBJC_FILES = Far.m Near.m main.m
ADDITIONAL_OBJCFLAGS = -g0 $(FLAGS)
ADDITIONAL_LDFLAGS = $(FLAGS) $(LINKER)
include $(GNUSTEP_MAKEFILES)/tool.make
""",
}
FILES = ["Far.m", "Near.m", "main.m"]
MODES = {"": "near 1, far 0", "-fno-builtin-objc_msgSend": "near 0, far 0", "-flto": "near 1, far 1",
         "-flto=thin": "near 1, far 1"}
LINKERS = ["lld", "gold", "bfd"]

# Takes a compiler, flags and a flag that chooses the linker, and returns what the program wrote.
Build = Callable[[str, list[str], str], str]


class Builds(Workspace):
    def check(self, build: Build, turn: int) -> None:
        self.require(*(f"ld.{linker}" for linker in LINKERS))
        for name, text in SOURCES.items():
            self.write(name, text)
        tools = [(COMPILERS[turn % len(COMPILERS)], LINKERS[turn // 2])]
        if os.environ.get("EVERY_COMBINATION"):
            tools = list(itertools.product(COMPILERS, LINKERS))
        for (clang, linker), (mode, expected) in itertools.product(tools, MODES.items()):
            with self.subTest(clang=clang, linker=linker, mode=mode):
                output = build(clang, ["-O2", "-fobjc-arc", *mode.split()], f"-fuse-ld={linker}")
                self.assertIn(f"inlined: {expected}\n", output)

    def test_cc(self) -> None:
        def build(clang: str, flags: list[str], linker: str) -> str:
            self.holdfast("cc", *flags, "-c", *FILES, OBJC=clang)
            self.holdfast("cc", *flags, linker, "-Werror", "Far.o", "Near.o", "main.o", OBJC=clang)
            return self.execute("./a.out").stdout
        self.check(build, 0)

    def test_a_link_keeps_its_target_and_its_errors(self) -> None:
        self.require("aarch64-linux-gnu-gcc")
        for name, text in SOURCES.items():
            self.write(name, text)
        listing = self.holdfast("explain", "-O2", "-flto", "--target=aarch64-linux-gnu", "Near.m", "Far.m",
                                OBJC=COMPILERS[-1]).stdout
        self.assertIn("{inlined: -[Far far:]}", listing)
        self.assertIn("invalid linker name", self.holdfast("cc", "-flto", "-fuse-ld=absent", *FILES, status=1).stderr)

    def test_run(self) -> None:
        def build(clang: str, flags: list[str], linker: str) -> str:
            return self.holdfast("run", *flags, "-g0", linker, *FILES, OBJC=clang).stdout
        self.check(build, 1)

    @skipUnless(HAS_FOUNDATION, "needs the whole platform")
    def test_test(self) -> None:
        def build(clang: str, flags: list[str], linker: str) -> str:
            return self.holdfast("test", *flags, "-g0", linker, "Far.m", "Near.m", "Tests.m", OBJC=clang,
                                 XDG_CACHE_HOME=str(self.folder / "cache")).stdout
        self.check(build, 2)

    def test_cmake(self) -> None:
        def build(clang: str, flags: list[str], linker: str) -> str:
            self.execute("cmake", "-GNinja", "-S.", f"-B{clang}", f"-DCMAKE_PREFIX_PATH={BUILD}",
                         f"-DFLAGS={';'.join(flags)}", f"-DLINKER={linker}", OBJC=clang)
            self.execute("cmake", "--build", clang)
            return self.execute(f"{clang}/program").stdout
        self.check(build, 3)

    def test_pkg_config(self) -> None:
        def ask(*question: str) -> list[str]:
            return shlex.split(self.execute("pkg-config", *question, PKG_CONFIG_PATH=f"{BUILD}/lib/pkgconfig").stdout)

        def build(clang: str, flags: list[str], linker: str) -> str:
            self.execute(clang, *flags, linker, *FILES, *ask("--cflags", "--libs", "holdfast"),
                         *ask("--variable=lto_libs", "holdfast-runtime"))
            return self.execute("./a.out").stdout
        self.check(build, 4)

    @skipUnless(HAS_FOUNDATION, "needs the whole platform")
    def test_gnustep_make(self) -> None:
        def build(clang: str, flags: list[str], linker: str) -> str:
            script = 'eval "$("$0" env)"; rm -rf obj; make "$@"; obj/program'
            return self.execute("sh", "-ec", script, HOLDFAST, f"FLAGS={' '.join(flags)}", f"LINKER={linker}",
                                OBJC=clang).stdout
        self.check(build, 5)

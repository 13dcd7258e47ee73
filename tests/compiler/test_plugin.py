"""The plug-in in each clang's ways of compiling, and what happens when a clang has none."""
import shlex
import shutil
import subprocess

from workspace import BUILD, COMPILERS, OBJC, Workspace

PLUGIN = BUILD / "lib/holdfast/plugin"

HEADER = """#import <objc/NSObject.h>
@interface Bell : NSObject
- (SEL)ring;
- (Bell *)twin;
@end
extern int deaths;
static inline SEL ring(void) { return @selector(ring); }
"""
BELL = """#import "bell.h"
int deaths;
@implementation Bell
- (SEL)ring { return _cmd; }
- (Bell *)twin { return [Bell new]; }
- (void)dealloc { deaths++; }
@end
__attribute__((noinline)) Bell *discarded(Bell *bell) { return [bell twin]; }
Bell *inlined(Bell *bell) { return [bell twin]; }
"""
# With no pool, an object dies only if the caller takes it over from the callee. Once the linker has inlined the callee,
# the object may go to the pool instead.
MAIN = """#import "bell.h"
#import <objc/runtime.h>
Bell *discarded(Bell *bell), *inlined(Bell *bell);
int main(void) {
    __attribute__((objc_precise_lifetime)) Bell *bell = [Bell new];
    discarded(bell);
    if (deaths != 1) return 1;
    @autoreleasepool {
        if ([inlined(bell) ring] != ring() || ring() != sel_registerName("ring")) return 2;
    }
    return deaths == 2 ? 0 : 3;
}
"""


class Plugin(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.write("bell.h", HEADER)
        self.write("bell.m", BELL)
        self.write("main.m", MAIN)

    def check_program(self, clang: str, *flags: str) -> None:
        with self.subTest(clang=clang, flags=flags):
            self.holdfast("cc", *flags, "main.m", "bell.m", "-o", "program", OBJC=clang)
            self.execute("./program")

    def test_link_time_optimisation(self) -> None:
        for clang in COMPILERS:
            self.check_program(clang, "-O2", "-flto")
            self.check_program(clang, "-O2", "-flto=thin", "--abi=apple")

    def test_bitcode_that_is_compiled_again(self) -> None:
        self.holdfast("cc", "-O1", "-c", "-emit-llvm", "main.m", "bell.m")
        self.holdfast("cc", "-O1", "main.bc", "bell.bc", "-o", "program")
        self.execute("./program")

    def test_precompiled_header_and_module(self) -> None:
        self.holdfast("cc", "-x", "objective-c-header", "-c", "bell.h", "-o", "bell.pch")
        self.check_program(OBJC, "-include-pch", "bell.pch")
        self.write("module.modulemap", 'module Bell { header "bell.h" export * }\n')
        self.check_program(OBJC, "-fmodules", "-fmodules-cache-path=modules", "-I.")

    def test_two_files_import_one_class_weakly(self) -> None:
        weak = '#import <objc/NSObject.h>\n__attribute__((weak_import)) @interface Absent : NSObject\n@end\n'
        self.write("first.m", weak + "id first(void) { return [Absent new]; }\n")
        self.write("second.m", weak + "id first(void);\nint main(void) { return first() || [Absent new]; }\n")
        self.holdfast("run", "first.m", "second.m")

    def test_a_clang_without_an_entry_point_is_told_how_to_build_one(self) -> None:
        folder = self.folder / "a plug-in's folder"
        shutil.copytree(PLUGIN, folder, ignore=shutil.ignore_patterns("llvm-*.so"))
        self.write("plain.c", "int number;\n")
        line = [OBJC, f"-fpass-plugin={folder}/holdfast.so", "-c", "plain.c"]
        refusal = self.execute(*line, status=1).stderr
        version = subprocess.check_output([OBJC, "-dumpversion"], text=True).split(".")[0]
        self.assertIn(f"holdfast: there is no plug-in for clang {version} ", refusal)
        self.assertFalse((self.folder / "plain.o").exists())

        self.execute(*shlex.split(refusal.splitlines()[2]))
        self.execute(*line)
        self.assertIn("is not a clang", self.execute(folder / "build-plugin", "false", status=1).stderr)

"""When the optimiser runs, and random programs with and without it."""
import re

from generator import OFF, PARTS, Comparison
from workspace import COMPILERS, HOLDFAST, OBJC, Workspace

SOURCE = """#import <objc/NSObject.h>
@interface Link : NSObject
@property(nonatomic) Link *next;
@property(nonatomic) int value;
@end
@implementation Link
@end
__attribute__((noinline)) int second_value(Link *link) { return link.next.value; }
int main(void) {
    Link *link = [Link new];
    link.next = [Link new];
    link.next.value = 2;
    return second_value(link) + second_value(link) + second_value(link) - 6;
}
"""


class Optimiser(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.write("link.m", SOURCE)

    def code(self, *flags: str, clang: str = OBJC) -> str:
        return self.holdfast("cc", "-S", "-emit-llvm", "-o", "-", *flags, OBJC=clang).stdout

    def test_each_clang_inlines_getters_and_does_not_count_on_the_fast_path(self) -> None:
        for clang in COMPILERS:
            for abi in "gnustep", "apple":
                with self.subTest(clang=clang, abi=abi):
                    code = self.code("-O2", f"--abi={abi}", "link.m", clang=clang)
                    body = re.split(r"define [^@]*@second_value\(", code)[1].partition("\n}")[0]
                    self.assertRegex(body, "holdfast_(guard|accessors)")
                    # With typed pointers, LLVM cannot tell that the rare path is never taken.
                    if " ptr " in body:
                        self.assertNotIn("__libc_single_threaded", body)

    def test_changes_reach_inlined_methods(self) -> None:
        for clang in COMPILERS:
            with self.subTest(clang=clang):
                self.holdfast("cc", "--small-base", "-O2", "-flto", "-D_GNU_SOURCE", f"-I{PARTS.parents[1]}/support",
                              str(PARTS / "changes.m"), "-o", "program", OBJC=clang)
                self.execute("./program")
                self.assertRegex(self.execute("nm", "program").stdout, r"sumCutting_\.direct")

    def test_where_it_is_off(self) -> None:
        self.assertIn("holdfast_load_accessor_tables", self.code("-O3", "link.m"))
        for flags in ["-O1"], ["-Os"], ["-O2", OFF], ["-O2", "-fsanitize=address"], ["-O2", "-pg"]:
            with self.subTest(flags):
                self.assertNotRegex(self.code(*flags, "link.m"), "holdfast_(guard|(load_)?accessor)")

    def test_bitcode_that_is_compiled_again(self) -> None:
        self.holdfast("cc", "-O2", "-c", "-emit-llvm", "link.m")
        self.holdfast("cc", "-O2", "link.bc", "-o", "program")
        self.execute("./program")

    def test_the_linker_can_wrap_a_function(self) -> None:
        self.write("main.m", "int status(id object);\nint main(void) { return status(0); }\n")
        self.write("status.m", "#import <objc/NSObject.h>\nint status(id object) { return [object hash] + 1; }\n")
        self.write("wrapper.c", "int __wrap_status(void *object) { return 0; }\n")
        self.holdfast("cc", "-c", "wrapper.c")
        # The other linkers wrap nothing between files that are compiled with -flto.
        self.require("ld.lld")
        self.holdfast("cc", "-O2", "-flto", "-fuse-ld=lld", "main.m", "status.m", "wrapper.o", "-Wl,--wrap=status",
                      "-o", "program")
        self.execute("./program")

    def test_tiny_methods_that_call_each_other_do_not_multiply(self) -> None:
        methods = [f"- (int)m{level} {{ return {' + '.join([f'[self m{level - 1}]'] * 4)}; }}" for level in range(1, 7)]
        self.write("tiny.m", "\n".join([SOURCE, "@implementation Link (Tiny)", "- (int)m0 { return self.value; }",
                                        methods[-1], *methods[:-1], "@end\n"]))
        self.assertLess(self.code("-O2", "tiny.m").count("@objc_msgSend("), 3000)

    def test_a_trace_shows_the_counting_around_each_send(self) -> None:
        def events(*flags: str) -> list[str]:
            result = self.holdfast("trace", "-O2", *flags, "link.m")
            return re.findall(r"\b(alloc|retain|release|dealloc)\b", result.stdout + result.stderr)

        self.assertIn("retain", events())
        self.assertEqual(events(), events(OFF))

    def test_random_programs(self) -> None:
        variants = [["-g"], ["--abi=apple"], ["-flto"]]
        for seed, flags in enumerate(variants):
            clang = COMPILERS[-1 - seed % len(COMPILERS)]
            with self.subTest(clang=clang, flags=flags):
                comparison = Comparison(HOLDFAST, self.folder / str(seed), clang, flags)
                self.assertEqual(comparison.difference(seed, 4), "")
                self.assertEqual(comparison.void_seeds, [])

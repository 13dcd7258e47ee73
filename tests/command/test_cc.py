"""holdfast cc and holdfast run, on the small base. test_platform.py has what depends on the whole platform."""
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from workspace import BUILD, COMPILERS, HELLO, HELLO_OUTPUT, HOLDFAST, OBJC, ROOT, Workspace

CAT = "#import <Foundation/Foundation.h>\n@interface Cat : NSObject\n- (int)lives;\n@end\n"
CAT_BODY = CAT + "@implementation Cat\n- (int)lives { return 9; }\n@end\n"
CAT_USER = CAT + "int main(void) { return [Cat new].lives; }\n"
CXX = """#import <Foundation/Foundation.h>
#include <vector>
int main() {
    std::vector<id> objects(3, [NSObject new]);
    try { throw (int)objects.size(); } catch (int count) { return count; }
}
"""
ABIS = ["--abi=gnustep", "--abi=apple"]
RUNTIMES: list[list[str]] = [[], ["--static-runtime"]]


class Compile(Workspace):
    def assert_runs_alone(self, program: str, status: int = 0, output: str = "") -> None:
        result = self.execute("env", "-i", self.folder / program, status=status)
        self.assertEqual((result.stdout, result.stderr), (output, ""))

    def test_each_compiler_and_abi(self) -> None:
        self.write("hello.m", HELLO)
        for compiler in COMPILERS:
            for abi in ABIS:
                with self.subTest(compiler=compiler, abi=abi):
                    result = self.holdfast("cc", abi, "-Wall", "-Wextra", "hello.m", OBJC=compiler)
                    self.assertEqual(result.stderr, "")
                    self.assert_runs_alone("a.out", output=HELLO_OUTPUT)

    def test_each_way_of_linking(self) -> None:
        self.require("ld.lld")
        self.write("hello.m", HELLO)
        for abi in ABIS:
            self.holdfast("cc", abi, "-c", "hello.m")
            for flags in ("-fuse-ld=lld -Wl,--gc-sections", "-Wl,--gc-sections,--as-needed", "-no-pie", "-lobjc",
                          "-framework Foundation", "-Wl,-framework,Foundation,-dead_strip -lSystem",
                          "-static", "-static-pie", "--static-runtime", "--static-runtime -fuse-ld=lld"):
                with self.subTest(abi=abi, flags=flags):
                    self.holdfast("cc", abi, "hello.o", *flags.split())
                    self.assert_runs_alone("a.out", output=HELLO_OUTPUT)

    def test_separate_steps_are_silent(self) -> None:
        self.write("cat.m", CAT_BODY)
        self.write("main.m", CAT_USER)
        self.write("plain.c", "int plain;\n")
        self.write("cat.h", CAT)
        for step in ("-c cat.m main.m plain.c", "-S cat.m", "-c cat.s", "-E cat.m", "-MM cat.m", "-fsyntax-only cat.m",
                     "-x objective-c-header cat.h", "-r cat.o plain.o -o both.o", "both.o main.o", "--version"):
            self.assertEqual(self.holdfast("cc", "-Werror", *step.split()).stderr, "", step)
        self.assert_runs_alone("a.out", status=9)

    def test_a_shared_library_and_its_program_have_one_runtime(self) -> None:
        self.write("cat.m", CAT_BODY)
        self.write("main.m", CAT_USER)
        for abi in ABIS:
            self.holdfast("cc", abi, "-shared", "-fPIC", "cat.m", "-o", "libcat.so")
            for runtime in RUNTIMES:
                with self.subTest(abi=abi, runtime=runtime):
                    self.holdfast("cc", abi, *runtime, "main.m", "-L.", "-lcat", "-Wl,-rpath,$ORIGIN")
                    self.assert_runs_alone("a.out", status=9)
                    loaded = self.execute("ldd", "a.out").stdout
                    self.assertEqual("libobjc.so.4.6 =>" in loaded, not runtime, loaded)

    def test_any_linker_may_be_the_default(self) -> None:
        self.require("ld.gold", "ld.lld", "ld.mold")
        self.write("main.m", CAT_BODY + '#import <objc/runtime.h>\nint main(void) { return !objc_getClass("Cat"); }')
        for abi in ABIS:
            self.holdfast("cc", abi, "-c", "main.m", "-o", f"{abi}.o".lstrip("-"))
        for linker in "bfd", "gold", "lld", "mold":
            (self.folder / linker).mkdir()
            (self.folder / linker / "ld").symlink_to(str(shutil.which(f"ld.{linker}")))
            for abi in ABIS:
                with self.subTest(linker=linker, abi=abi):
                    result = self.holdfast("cc", abi, "-B", linker, f"{abi}.o".lstrip("-"), "-Wl,--gc-sections")
                    self.assertEqual(result.stderr, "")
                    self.assert_runs_alone("a.out")

    def test_libraries_may_have_metadata_that_the_program_lacks(self) -> None:
        self.write("main.m", CAT_USER)
        self.holdfast("cc", "--abi=apple", "-shared", self.write("cat.m", CAT_BODY), "-o", "libcat.so")
        self.write("dog.m", CAT_BODY.replace("Cat", "Dog"))
        self.holdfast("cc", "--abi=apple", "-shared", "dog.m", "-o", "libdog.so")
        self.holdfast("run", "--abi=apple", "-fuse-ld=bfd", "main.m", "./libcat.so", "./libdog.so", status=9)

    def test_a_shared_library_needs_no_other_flag(self) -> None:
        self.write("cat.m", CAT_BODY + "int visits; int visit(void) { return ^{ return ++visits; }(); }\n")
        self.holdfast("cc", "-shared", "cat.m", "-o", "libcat.so")

    def test_the_static_runtime_is_called_directly(self) -> None:
        self.write("hello.m", HELLO)
        self.holdfast("cc", "--static-runtime", "-O2", "hello.m", "-lm")
        self.assertNotIn("holdfast", self.execute("ldd", "a.out").stdout)
        self.assertNotRegex(self.execute("readelf", "-rW", "a.out").stdout, r"(GLOB_DAT|JUMP_SLOT).* objc_")

    def test_the_cxx_library_is_linked_only_when_needed(self) -> None:
        self.write("main.mm", CXX)
        self.holdfast("run", "main.mm", status=3)
        self.holdfast("cc", "-c", "main.mm")
        self.holdfast("run", "main.o", status=3)
        self.assertEqual(self.holdfast("cc", "main.o", "-static-libstdc++").stderr, "")
        self.assertNotIn("c++", self.execute("ldd", "a.out").stdout)
        self.assert_runs_alone("a.out", status=3)
        self.holdfast("cc", "-c", self.write("hello.m", HELLO))
        self.holdfast("cc", "hello.o")
        self.assertNotIn("c++", self.execute("ldd", "a.out").stdout)

    def test_cxx_with_a_sanitizer(self) -> None:
        self.write("main.mm", "#include <thread>\nint main() { std::thread([] {}).join(); }\n")
        self.holdfast("run", "-fsanitize=undefined", "main.mm")
        self.holdfast("cc", "-fsanitize=undefined", "-c", "main.mm")
        self.holdfast("run", "-fsanitize=undefined", "main.o")

    def test_a_thread_exits_through_libcxx_frames(self) -> None:
        self.write("main.mm", "#include <cstdlib>\n#include <pthread.h>\nstruct Guard { ~Guard() { _Exit(6); } };\n"
                              "int main() { Guard guard; pthread_exit(nullptr); }\n")
        if not Path("/usr/lib/llvm-19/include/c++/v1").exists():
            self.skipTest("needs libc++-19-dev")
        self.holdfast("run", "-stdlib=libc++", "main.mm", status=6, OBJC="clang-19")

    def test_valgrind_can_read_the_debug_information(self) -> None:
        self.require("valgrind")
        self.holdfast("cc", "-g", self.write("hello.m", HELLO))
        result = self.execute("valgrind", "--quiet", "./a.out")
        self.assertEqual((result.stdout, result.stderr), (HELLO_OUTPUT, ""))

    def test_arc_can_be_turned_off(self) -> None:
        self.write("main.m", "#import <Foundation/Foundation.h>\nint main(void) { id a = [[NSObject new] retain];\n"
                             "__weak id w = a; return (int)[a retainCount] + !w; }\n")
        self.assertIn("ARC forbids", self.holdfast("run", "main.m", status=1).stderr)
        self.holdfast("run", "-fno-objc-arc", "main.m", status=2)

    def test_classes_are_loaded_before_ordinary_constructors(self) -> None:
        self.write("early.c", "#include <objc/runtime.h>\nint found;\n"
                              '__attribute__((constructor)) static void look(void) { found = !!objc_getClass("Cat"); }')
        self.write("cat.m", CAT_BODY + "extern int found; int main(void) { return 10 + found; }")
        for abi in ABIS:
            self.holdfast("run", abi, "early.c", "cat.m", status=11)

    def test_a_short_literal_alone_finds_its_class(self) -> None:
        self.write("main.m", '#import <Foundation/Foundation.h>\nint main(void) { return (int)@"four".length; }\n')
        self.holdfast("run", "-Wl,--as-needed", "main.m", status=4)

    def test_no_base(self) -> None:
        self.write("main.m", "#include <objc/runtime.h>\n__attribute__((objc_root_class)) @interface Root @end\n"
                             '@implementation Root\n+ (int)bare { return objc_getClass("NSObject") ? 1 : 7; }\n@end\n'
                             "int main(void) { return [Root bare]; }\n")
        self.holdfast("run", "--no-base", "main.m", status=7)

    def test_response_files(self) -> None:
        self.write("a b.mm", CXX)
        self.write("arguments", '\ufeff"a b.mm"\r\n-o\r\nprogram\r\n')
        self.holdfast("cc", "@arguments")
        self.assert_runs_alone("program", status=3)

    def test_as_the_compiler_of_a_makefile(self) -> None:
        self.write("hello.m", HELLO)
        self.execute("make", "hello", f"OBJC='{HOLDFAST}' cc", MAKEFLAGS="")
        self.assert_runs_alone("hello", output=HELLO_OUTPUT)

    def test_missing_foundation_gets_a_hint(self) -> None:
        head = "#import <Foundation/Foundation.h>\n"
        for name, text in [
            ("NSArray", head + "int main(void) { NSArray *list; }"),
            ("NSDate", head + "int main(void) { [NSDate date]; }"),
            ("NSNumber", head + "int main(void) { id a = @1; }"),
            ("NSDictionary", head + "int main(void) { id a = @{}; }"),
            ("NSData", head + "@interface A : NSObject\n- (void)take:(NSData *)data;\n@end"),
            ("NSThread", head + "@interface A : NSThread\n@end"),
            ("Foundation/NSArray.h", "#import <Foundation/NSArray.h>"),
            ("NSURL", head + "@interface NSURL : NSObject\n@end\nint main(void) { [NSURL new]; }"),
            ("componentsSeparatedByString:",
             head + 'int main(void) { [@"a" componentsSeparatedByString:@""]; }'),
        ]:
            self.write("main.m", text)
            for compiler in {COMPILERS[0], COMPILERS[-1]}:
                with self.subTest(name=name, compiler=compiler):
                    self.assertRegex(self.holdfast("run", "main.m", status=1, OBJC=compiler).stderr,
                                     f"holdfast: .* {name}; .*whole platform")
        self.write("main.m", head + "int main(void) { return typo; }")
        self.assertNotIn("holdfast:", self.holdfast("run", "main.m", status=1).stderr)

    def test_dispatch_and_modules_get_a_hint(self) -> None:
        for name, text in [("modules", "@import Foundation;"),
                           ("dispatch_once_t", "int main(void) { static dispatch_once_t once; }"),
                           ("dispatch_main", "void dispatch_main(void);\nint main(void) { dispatch_main(); }")]:
            self.assertRegex(self.holdfast("run", self.write("main.m", text), status=1).stderr,
                             f"holdfast: the small base does not include {name};")

    def test_code_from_before_arc_gets_a_hint(self) -> None:
        for body in "[[NSObject new] release];", "[NSAutoreleasePool new];", "(void)@selector(retain);", "typo;":
            self.write("main.m", f"#import <Foundation/Foundation.h>\nint main(void) {{ {body} }}")
            self.assertEqual("-fno-objc-arc" in self.holdfast("cc", "main.m", status=1).stderr, body != "typo;")

    def test_an_exception_releases_what_it_passes(self) -> None:
        self.write("main.m", "#import <Foundation/Foundation.h>\n__weak id watcher;\n"
                             'void fail(void) { id local = [NSObject new]; watcher = local; @throw @"out"; }\n'
                             "int main(void) { @try { fail(); } @catch (id error) {} return watcher != nil; }")
        for abi in ABIS:
            self.holdfast("run", abi, "main.m")
        self.holdfast("run", "-fno-objc-arc-exceptions", "main.m", status=1)


class Run(Workspace):
    def test_arguments_input_and_status_pass_through(self) -> None:
        self.write("echo.m", "#include <stdio.h>\nint main(int count, char **words) {\n"
                             'while (*++words) printf("[%s]", *words);\nputchar(getchar());\nreturn 40 + count;\n}')
        result = self.holdfast("run", "echo.m", "--", "a b", "--help", "--", "--gnustep", "", stdin="!", status=46)
        self.assertEqual(result.stdout, "[a b][--help][--][--gnustep][]!")

    def test_a_signal_passes_through(self) -> None:
        self.write("crash.m", "#include <signal.h>\nint main(void) { raise(SIGTERM); }")
        self.holdfast("run", "crash.m", status=-signal.SIGTERM)

    def test_several_files_and_a_built_program(self) -> None:
        self.write("cat.m", CAT_BODY)
        self.write("main.m", CAT_USER)
        self.holdfast("run", "main.m", "cat.m", status=9)
        self.holdfast("cc", "main.m", "cat.m", "-o", "built")
        self.holdfast("run", "built", status=9)

    def test_files_as_users_save_them(self) -> None:
        for name, text in {"crlf.m": HELLO.replace("\n", "\r\n"), "bom.m": "\ufeff" + HELLO, ".hidden.m": HELLO,
                           "mon dossier/été, '$(x)' \"y\".m": HELLO, "executable.m": HELLO}.items():
            with self.subTest(name):
                self.write(name, text).chmod(0o755)
                result = self.holdfast("run", name)
                self.assertEqual((result.stdout, result.stderr), (HELLO_OUTPUT, ""))

    def test_nothing_is_left_behind(self) -> None:
        self.write("wait.m", '#include <unistd.h>\nint main(void) { write(1, "\\n", 1); pause(); }')
        self.write("bad.m", "nonsense")
        scratch = self.folder / "scratch"
        scratch.mkdir()
        self.holdfast("run", "bad.m", status=1, TMPDIR=str(scratch))
        with subprocess.Popen([HOLDFAST, "run", "--small-base", "wait.m"], cwd=self.folder, stdout=subprocess.PIPE,
                              env=os.environ | {"TMPDIR": str(scratch)}) as process:
            assert process.stdout
            process.stdout.readline()
            process.terminate()
            self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertEqual(sorted(path.name for path in self.folder.rglob("*")), ["bad.m", "scratch", "wait.m"])


class Usage(Workspace):
    def test_help_and_version(self) -> None:
        [version] = re.findall(r"project\(Holdfast VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
        self.assertEqual(self.holdfast("--version").stdout, f"holdfast {version}\n")
        self.assertIn(f"\n## {version}\n", (ROOT / "CHANGELOG.md").read_text())
        self.assertEqual(self.holdfast(status=2).stderr, self.holdfast("--help").stdout)
        self.assertIn("Usage: holdfast run", self.holdfast("run", "--help").stdout)
        self.assertEqual(self.holdfast("help", "leaks").stdout, self.holdfast("leaks", "--help").stdout)

    def test_mistakes_get_a_clear_message(self) -> None:
        self.write("hello.m", HELLO)
        self.assert_refused("unknown command 'biuld'", "biuld")
        self.assert_refused("run needs a file", "run")
        self.assert_refused("absent.m: No such file", "run", "absent.m")
        self.assert_refused("arguments go after --", "run", "hello.m", "argument")
        self.assert_refused("arguments go after --", "run", "hello.m", "2.5")
        self.write("input.txt", "words")
        self.assert_refused("input.txt is neither .*arguments go after --", "run", "hello.m", "input.txt")
        self.assert_refused("input.txt is neither a source file nor an executable", "run", "input.txt")
        self.assert_refused("already built, so '2.5' .*arguments go after --", "run", "/bin/true", "2.5")
        self.assert_refused("cat.h is a header", "run", "hello.m", self.write("cat.h", CAT))
        self.assert_refused("no Cocoa framework", "cc", "hello.m", "-framework", "Cocoa")
        self.assert_refused("runs no program", "explain", "hello.m", "--", "argument")
        self.assert_refused("Is a directory", "run", ".")
        self.assert_refused("use holdfast cc", "run", "hello.m", "-o", "hello")
        self.assert_refused("unknown ABI 'next'", "cc", "--abi=next", "hello.m")
        self.assert_refused("contradict", "cc", "--small-base", "--gnustep", "hello.m")
        self.assert_refused("small base has no XCTest", "cc", "hello.m", "-framework", "XCTest")
        self.assert_refused("would not run Holdfast's plug-in", "cc", "-flegacy-pass-manager", "hello.m")
        self.assert_refused("cannot run the compiler 'no-clang'", "run", "hello.m", OBJC="no-clang")
        self.assertIn("'gcc' is not clang 14", self.holdfast("run", "hello.m", status=2, OBJC="gcc").stderr)
        self.assert_refused("not a Holdfast installation", "run", "hello.m", HOLDFAST_PREFIX=str(self.folder))
        self.assertIn("absent.m", self.holdfast("cc", "absent.m", status=1).stderr)

    def test_the_compiler_may_be_several_words_and_the_command_a_link(self) -> None:
        self.write("hello.m", HELLO)
        (self.folder / "link").symlink_to(BUILD / "bin/holdfast")
        self.assertEqual(self.execute("./link", "run", "hello.m", OBJC=f"env {OBJC}").stdout, HELLO_OUTPUT)

"""The command with its default, the whole platform."""
import os
from pathlib import Path
from unittest import mock, skipUnless

from workspace import BUILD, COMPILERS, HAS_FOUNDATION, HELLO, HELLO_OUTPUT, OBJC, Workspace

FOUNDATION = "#import <Foundation/Foundation.h>\n"
BODY = """int main(void) {
    __block NSUInteger count;
    @autoreleasepool { dispatch_sync(dispatch_queue_create("", NULL), ^{ count = @[@1, @"a long literal"].count; }); }
    return (int)count + 3;
}
"""


@skipUnless(HAS_FOUNDATION, "needs the whole platform")
class Platform(Workspace):
    base: list[str] = []

    def setUp(self) -> None:
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.folder / "cache")))

    def test_each_way_of_building(self) -> None:
        self.write("main.m", FOUNDATION + BODY)
        for flags in ("-framework Foundation -framework CoreFoundation", "--abi=apple", "--abi=apple --static-runtime",
                      "--gnustep --static-runtime -lgnustep-base -ldispatch -fgnu-runtime"):
            with self.subTest(flags):
                self.assertEqual(self.holdfast("cc", "-Wall", "main.m", *flags.split()).stderr, "")
                self.execute("env", "-i", "./a.out", status=5)

    def test_only_a_file_that_imports_uikit_has_its_header(self) -> None:
        self.write("habit.m", "#import <UIKit/UIKit.h>\nCALayer *layer;\n")
        self.write("asks.m", "#if __has_include(<UIKit/UIKit.h>)\n#error it is found\n#endif\n")
        for name in "habit.m", "asks.m":
            self.assertEqual(self.holdfast("cc", "-c", name).stderr, "")

    def test_a_static_program_has_the_small_base(self) -> None:
        self.assertEqual(self.holdfast("run", "-static", self.write("hello.m", HELLO)).stdout, HELLO_OUTPUT)
        self.write("main.m", FOUNDATION + BODY)
        self.assertIn("drop -static", self.holdfast("cc", "-static", "main.m", status=1).stderr)
        self.assert_refused("cannot be used with -static", "cc", "--gnustep", "-static", "main.m")

    def test_a_program_with_foundation_classes_of_its_own_gets_the_small_base(self) -> None:
        self.write("main.m", FOUNDATION + "@interface NSDate : NSObject\n@end\n@implementation NSDate\n@end\n"
                                          "int main(void) { return [NSDate new] ? 7 : 0; }")
        self.assertEqual(self.holdfast("run", "main.m", status=7).stderr, "")
        for flag in "-c", "--gnustep":
            self.assertIn("add --small-base", self.holdfast("cc", flag, "main.m", status=1).stderr)

    def test_a_trace_leaves_out_what_foundation_does_by_itself(self) -> None:
        self.write("main.m", FOUNDATION + "int main(void) { id object = [NSObject new]; }")
        events = [line.split()[1:3] for line in self.holdfast("trace", "main.m").stderr.splitlines()[1:]]
        self.assertEqual(events, [[event, "NSObject#1"] for event in ("alloc", "release", "dealloc")])

    def test_an_installation_without_the_platform(self) -> None:
        for path in [BUILD / "include", *(BUILD / "lib/holdfast").iterdir()]:
            link = self.folder / "prefix" / path.relative_to(BUILD)
            link.parent.mkdir(parents=True, exist_ok=True)
            if path.name not in ("gnustep", "libholdfast-platform.so"):
                link.symlink_to(path)
        prefix = str(self.folder / "prefix")
        self.write("hello.m", HELLO)
        self.assertEqual(self.holdfast("run", "hello.m", HOLDFAST_PREFIX=prefix).stdout, HELLO_OUTPUT)
        self.assert_refused("built without it", "run", "--gnustep", "hello.m", HOLDFAST_PREFIX=prefix)
        self.assert_refused("built without it", "env", HOLDFAST_PREFIX=prefix)

    def test_modules_are_turned_on_by_an_import_anywhere(self) -> None:
        self.write("common.h", "@import Foundation;\n")
        self.write("main.m", '#import "common.h"\n' + BODY)
        self.assertEqual(self.holdfast("run", "main.m", status=5).stderr, "")
        self.write("main.m", "@import Foundation;\n" + BODY)
        self.assertEqual(self.holdfast("run", "main.m", status=5).stderr, "")
        self.write("main.m", "@import UIKit;\n")
        self.assertRegex(self.holdfast("cc", "-c", "main.m", status=1).stderr, "holdfast: if UIKit is Apple's")

    def test_what_we_lack_gets_a_hint(self) -> None:
        for name, text in [("UIView", "#import <UIKit/UIKit.h>\nUIView *view;"),
                           ("NSSpeechSynthesizer", "@interface NSSpeechSynthesizer\n+ (void)run;\n@end\n"
                                                   "int main(void) { [NSSpeechSynthesizer run]; }"),
                           ("SecKeyRef", "SecKeyRef key;"),
                           ("xpc_main", "int main(void) { xpc_main(0); }")]:
            for compiler in {COMPILERS[0], COMPILERS[-1]}:
                with self.subTest(name=name, compiler=compiler):
                    result = self.holdfast("cc", self.write("main.m", text), status=1, OBJC=compiler)
                    self.assertRegex(result.stderr, f"holdfast: if {name} is Apple's.*platform.md")

    def precompiled(self) -> list[Path]:
        return sorted(self.folder.glob("cache/holdfast/headers/*.pch"))

    def test_foundation_is_precompiled_once(self) -> None:
        self.write("main.m", "\ufeff// A comment.\r\n/* Another. */ #include <stdio.h>\r\n" + FOUNDATION + BODY)
        logging = self.write("clang", f'#!/bin/sh\necho "$@" >>log\nexec {OBJC} "$@"\n')
        logging.chmod(0o755)
        for _ in range(2):
            self.assertEqual(self.holdfast("run", "main.m", status=5, OBJC=str(logging)).stderr, "")
        runs = (self.folder / "log").read_text().splitlines()
        self.assertEqual(["-include-pch" in run for run in runs], [False, True, True])

        [header] = self.precompiled()
        header.write_text("damaged")
        self.assertEqual(self.holdfast("run", "main.m", status=5, OBJC=str(logging)).stderr, "")
        self.assertEqual(self.precompiled(), [])

    def test_the_precompiled_header_cannot_be_noticed(self) -> None:
        # NSAssert depends on what is defined before Foundation is imported.
        body = FOUNDATION + 'int main(void) { NSCAssert(0, @"on"); return 4; }\n'
        self.holdfast("run", self.write("main.m", "#define NS_BLOCK_ASSERTIONS\n" + body), status=4)
        self.write("own/Foundation/Foundation.h", "#define NSCAssert(...) return 6\n")
        self.holdfast("run", "-Iown", self.write("main.m", body), status=6)
        self.holdfast("run", "main.m", status=6, CPATH="own")
        self.assertEqual(self.precompiled(), [])
        self.holdfast("run", "-DNS_BLOCK_ASSERTIONS", "main.m", status=4, XDG_CACHE_HOME=str(self.folder / "main.m"))

        self.write("main.m", FOUNDATION + "int main(void) { NSLog(); }\n")
        self.assertEqual(self.holdfast("run", "main.m", status=1).stderr,
                         self.holdfast("cc", "main.m", status=1).stderr)

"""How `holdfast test` finds and builds a project, and the function for CMake."""
import os
import re
import unittest
from pathlib import Path

from workspace import BUILD, HAS_FOUNDATION, Workspace

TESTS = """@import XCTest;
@import Shapes;
#import "sides.h"
#include <sys/time.h>
@interface AreaTests : XCTestCase
@end
@implementation AreaTests
- (void)testArea {
    XCTAssertEqual(area(), SIDE * SIDE * FROM_PREFIX * FROM_FLAG);
}
- (void)testResource {
    NSString *path = [[NSBundle bundleForClass:self.class] pathForResource:@"größe" ofType:@"txt"];
    XCTAssertEqualObjects([NSString stringWithContentsOfFile:path encoding:NSUTF8StringEncoding error:NULL], @"big");
}
@end
"""


@unittest.skipUnless(HAS_FOUNDATION, "needs the whole platform")
class Projects(Workspace):
    base: list[str] = []

    def test_project_with_settings(self) -> None:
        self.write("holdfast-test.conf", "\ufeff# The project.\r\n'My Sources' Tests\r\n--exclude '*Mac.m'\r\n"
                   "--no-arc Old --prefix-header Prefix.pch\r\n"
                   "--flag-for Tests=-DFROM_FLAG=1 -std=c++17\r\n")
        self.write("Prefix.pch", "#define FROM_PREFIX 1\n")
        self.write("My Sources/Shapes.h", "#import <Shapes/Area.h>\n")
        self.write("My Sources/Public/Area.h", "int area(void);\n")
        self.write("My Sources/Private/Sides.h", "#define SIDE 2\n")
        self.write("My Sources/Private/Time.h", "#error This is not the system's.\n")
        self.write("My Sources/Old/Area.m", "#if !__has_feature(objc_arc)\nint area(void) { return 4; }\n#endif\n")
        self.write("My Sources/ViewMac.m", "#import <AppKit/NSView.h>\n")
        self.write("My Sources/main.c", "int main(void) { return 3; }\n")
        self.write("Tests/Data/größe.txt", "big")
        self.write("Tests/AreaTests.m", TESTS)

        def compiled(*options: str, status: int = 0) -> list[str]:
            def times() -> dict[Path, int]:
                return {path: path.stat().st_mtime_ns for path in self.folder.glob(".holdfast-test/objects/*.o")}
            before = times()
            self.assertIn("Executed 2 tests, with", self.holdfast("test", *options, status=status).stdout)
            return sorted(path.name.partition("-")[0] for path, time in times().items() if before.get(path) != time)

        self.assertEqual(compiled(), ["Area.m", "AreaTests.m", "main.c"])
        self.write("Tests/Unused.h", "")
        self.assertEqual(compiled("--leaks"), [])
        self.write("My Sources/Private/Sides.h", "#define SIDE 3\n")
        self.assertEqual(compiled(status=1), ["AreaTests.m"])

        executable = next(self.folder.glob(".holdfast-test/*.xctest/*Tests"))
        self.assertIn("Executed 1 test, with 0 failures", self.execute(executable, "AreaTests/testResource").stdout)
        self.holdfast("test", executable, "--filter", "AreaTests/testArea", status=1)

    def test_what_cannot_be_run(self) -> None:
        self.assert_refused("test needs files or folders", "test")
        self.assert_refused("missing: No such file", "test", "missing")
        self.assert_refused("found no source file", "test", ".")
        self.write("a.c", "int a = ;\n")
        self.assert_refused("would overwrite a.c", "test", "--junit", "a.c", ".")
        self.assert_refused("--timeout takes a number", "test", "--timeout", "soon", ".")
        self.assertRegex(self.holdfast("test", ".", status=2).stderr, r"(?s)a.c:1:9: error.*could not be built")
        self.write("a.c", "int a;\n")
        self.assert_refused("found no test", "test", ".")
        self.write("a.c", "#include <stdlib.h>\n__attribute__((constructor)) static void early(void) { exit(0); }\n")
        self.assert_refused("could not be started", "test", ".")

    def test_ctest(self) -> None:
        self.require("cmake", "ctest")
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(Demo OBJC)\nenable_testing()\n"
                   "find_package(Holdfast REQUIRED)\nadd_executable(demo demo.m)\n"
                   "target_link_libraries(demo Holdfast::XCTest)\n"
                   "holdfast_add_tests(demo OPTIONS --leaks RESOURCES a.txt)\n")
        self.write("a.txt", "")
        self.write("demo.m", "#import <XCTest/XCTest.h>\n@interface Demo : XCTestCase\n@end\n@implementation Demo\n"
                   "- (void)testGood { XCTAssert([NSBundle.mainBundle pathForResource:@\"a\" ofType:@\"txt\"]); }\n"
                   "- (void)testBad { XCTFail(); }\n- (void)testLater { XCTSkip(); }\n@end\n")
        self.execute("cmake", "-Bout", f"-DCMAKE_PREFIX_PATH={BUILD}", OBJC=os.environ.get("OBJC", "clang"))
        self.execute("cmake", "--build", "out")
        output = self.execute("ctest", "--test-dir", "out", status=8).stdout
        self.assertEqual(re.findall(r"Test +#\d+: (\S+) \W+(\w+)", output),
                         [("Demo/testBad", "Failed"), ("Demo/testGood", "Passed"), ("Demo/testLater", "Skipped")])

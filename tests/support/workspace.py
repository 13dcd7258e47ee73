"""What the unittest modules share: a scratch folder, and ways to run things in it."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from runner.directives import BASE_OPTIONS

ROOT = Path(__file__).resolve().parents[2]
HOLDFAST = Path(os.environ.get("HOLDFAST", ROOT / "build/bin/holdfast"))
BUILD = HOLDFAST.parents[1]
OBJC = os.environ.get("OBJC", "clang")
COMPILERS = [name for name in ("clang-14", "clang-19", "clang-22") if shutil.which(name)] or [OBJC]
HAS_FOUNDATION = (BUILD / "lib/holdfast/libholdfast-platform.so").exists()
TIMEOUT = 600
BUILDING_COMMANDS = {"cc", "run", "explain", "trace", "leaks", "check"}

HELLO = """#import <Foundation/Foundation.h>
#include <stdio.h>
int main(void) {
    __weak id observer;
    @autoreleasepool {
        id object = [NSObject new];
        observer = object;
        puts(^{ return [NSString stringWithFormat:@"%@ %d", @"hello", observer != nil]; }().UTF8String);
    }
    return observer != nil;
}
"""
HELLO_OUTPUT = "hello 1\n"

Result = subprocess.CompletedProcess[str]


class Workspace(unittest.TestCase):
    maxDiff = None
    # What `self.holdfast` builds with unless its arguments name a base. The small one is quickest.
    base = ["--small-base"]

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="holdfast-test-")))

    def write(self, name: str, text: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def execute(self, *line: str | Path, status: int = 0, stdin: str = "", **environment: str) -> Result:
        """Runs a command in the folder, and checks its exit status."""
        result = subprocess.run(line, cwd=self.folder, env=os.environ | environment, input=stdin, timeout=TIMEOUT,
                                capture_output=True, encoding="utf-8", errors="replace")
        self.assertEqual(result.returncode, status, f"{line}\n{result.stdout}{result.stderr}")
        return result

    def holdfast(self, *arguments: str | Path, status: int = 0, stdin: str = "", **environment: str) -> Result:
        if arguments and arguments[0] in BUILDING_COMMANDS and not BASE_OPTIONS.intersection(map(str, arguments)):
            arguments = (arguments[0], *self.base, *arguments[1:])
        return self.execute(HOLDFAST, *arguments, status=status, stdin=stdin, **environment)

    def assert_refused(self, message: str, *arguments: str | Path, **environment: str) -> None:
        result = self.holdfast(*arguments, status=2, stdin="", **environment)
        self.assertRegex(result.stderr, f"^holdfast: .*{message}")
        self.assertEqual(result.stdout, "")

    def require(self, *programs: str) -> None:
        if missing := [program for program in programs if not shutil.which(program)]:
            self.skipTest(f"needs {', '.join(missing)}")

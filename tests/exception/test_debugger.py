"""gdb's `next` over a call that throws stops in the handler, though the system's unwinder is not used."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = """#import <Foundation/Foundation.h>
static void fail(void) { @throw @"text"; }
int main(void) {
    @try {
        fail();
    } @catch (id exception) {
        return 0;
    }
    return 1;
}
"""


class Debugger(unittest.TestCase):
    def test_next_follows_a_throw(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "throw.m").write_text(PROGRAM)
            subprocess.run([os.environ["HOLDFAST"], "cc", "--small-base", "-g", "throw.m", "-o", "throw"],
                           cwd=folder, check=True)
            commands = [f"-ex={command}" for command in ("break throw.m:5", "run", "next", "next", "next", "next")]
            output = subprocess.run(["gdb", "-nx", "-batch", *commands, "./throw"], cwd=folder, capture_output=True,
                                    text=True, timeout=120).stdout
            self.assertRegex(output, r"\n7\s+return 0;")

"""A libdispatch from elsewhere has its own blocks runtime, and whichever loads first supplies _Block_copy to all."""
import os
import unittest
from pathlib import Path

from workspace import BUILD, ROOT, Workspace

PREFIX = Path(os.environ.get("LIBDISPATCH", BUILD / "libdispatch")).resolve()
SOURCE = ROOT / "tests/gnustep/parts/dispatch.m"
OURS, THEIRS = "libobjc.so.4.6", "libBlocksRuntime.so"


@unittest.skipUnless((PREFIX / "lib/libdispatch.so").exists(), "needs `make libdispatch`, or a prefix in $LIBDISPATCH")
class Libdispatch(Workspace):
    def check(self, supplier: str, *flags: str) -> None:
        for memory in "-fobjc-arc", "-fno-objc-arc":
            with self.subTest(memory):
                self.holdfast("cc", memory, "-fobjc-weak", "-Wall", "-Werror", "-D_GNU_SOURCE", "-o", "program",
                              f"-I{ROOT}/tests/support", f"-idirafter{PREFIX}/include", SOURCE, "-Wl,--no-as-needed",
                              f"-L{PREFIX}/lib", f"-Wl,-rpath,{PREFIX}/lib", "-ldispatch", *flags)
                self.assertEqual(self.execute("./program", supplier).stderr, "")

    def test_holdfast_first(self) -> None:
        self.check(OURS)

    def test_blocks_runtime_first(self) -> None:
        self.check(THEIRS, "-lBlocksRuntime")

    def test_blocks_runtime_first_with_apples_abi(self) -> None:
        self.check(THEIRS, "-lBlocksRuntime", "--abi=apple")

    def test_static_runtime(self) -> None:
        self.check("program", "-lBlocksRuntime", "--static-runtime")

"""A libdispatch from elsewhere has its own blocks runtime, and whichever loads first supplies _Block_copy to all."""
import subprocess
import tempfile
import unittest
from pathlib import Path

from workspace import BUILD, OBJC, ROOT, Workspace

ARCHIVE = BUILD / "platform/libdispatch.tar.gz"
SOURCE = ROOT / "tests/gnustep/parts/dispatch.m"
OURS, THEIRS = "libobjc.so.4.6", "libBlocksRuntime.so"


@unittest.skipUnless(ARCHIVE.exists(), "needs the source of libdispatch, which building the whole platform gets")
class Libdispatch(Workspace):
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        """Builds libdispatch as a distribution would, without our patches."""
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="holdfast-test-")))
        cls.prefix = folder / "prefix"
        configure = ["cmake", "-GNinja", "-Bout", "-DBUILD_TESTING=OFF", f"-DCMAKE_INSTALL_PREFIX={cls.prefix}",
                     f"-DCMAKE_C_COMPILER={OBJC}", f"-DCMAKE_CXX_COMPILER={OBJC}", "-DCMAKE_C_FLAGS=-w",
                     "-DCMAKE_CXX_FLAGS=-w --driver-mode=g++", "-DCMAKE_INSTALL_LIBDIR=lib"]
        for step in ["tar", "-xf", str(ARCHIVE)], configure, ["ninja", "-Cout", "install"]:
            subprocess.run(step, cwd=folder, check=True, capture_output=True)

    def check(self, supplier: str, *flags: str) -> None:
        for memory in "-fobjc-arc", "-fno-objc-arc":
            with self.subTest(memory):
                self.holdfast("cc", memory, "-fobjc-weak", "-Wall", "-Werror", "-D_GNU_SOURCE", "-o", "program",
                              f"-I{ROOT}/tests/support", f"-idirafter{self.prefix}/include", SOURCE,
                              "-Wl,--no-as-needed", f"-L{self.prefix}/lib", f"-Wl,-rpath,{self.prefix}/lib",
                              "-ldispatch", *flags)
                self.assertEqual(self.execute("./program", supplier).stderr, "")

    def test_holdfast_first(self) -> None:
        self.check(OURS)

    def test_blocks_runtime_first(self) -> None:
        self.check(THEIRS, "-lBlocksRuntime")

    def test_blocks_runtime_first_with_apples_abi(self) -> None:
        self.check(THEIRS, "-lBlocksRuntime", "--abi=apple")

    def test_static_runtime(self) -> None:
        self.check("program", "-lBlocksRuntime", "--static-runtime")

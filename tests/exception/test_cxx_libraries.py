"""The Objective-C++ programs of this folder, with the C++ library and the unwinder linked in other ways than usual."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
# Debian installs libc++ for one version of clang at a time.
LIBCXX_COMPILER = "clang-19"
LANGUAGES = ["-fno-objc-arc", "-fexceptions", "languages_mrc.mm", "parts/c_frames.c", "parts/cxx_frames.cpp",
             "parts/objc_frames.m"]


class CxxLibraries(unittest.TestCase):
    def check(self, arguments: list[str], compiler: str | None = None) -> None:
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "program")
            subprocess.run([os.environ["HOLDFAST"], "cc", "-D_GNU_SOURCE", "-I../support", *arguments, "-o", program],
                           cwd=HERE, env=os.environ | {"OBJC": compiler or os.environ["OBJC"]}, check=True)
            result = subprocess.run([program], cwd=folder, capture_output=True, text=True, timeout=60)
            self.assertEqual((result.returncode, result.stderr), (0, ""))

    @unittest.skipUnless(Path("/usr/lib/llvm-19/lib/libc++abi.so").exists(), "needs libc++-19-dev and libc++abi-19-dev")
    def test_libcxx(self) -> None:
        for abi in ("gnustep", "apple"):
            for sources in (LANGUAGES, ["objcxx.mm"]):
                with self.subTest(abi=abi, sources=sources):
                    self.check([f"--abi={abi}", "-stdlib=libc++", *sources], LIBCXX_COMPILER)

    def test_static_cxx_library(self) -> None:
        self.check(["-nostdlib++", "objcxx.mm", "-l:libstdc++.a"])

    def test_static_program(self) -> None:
        self.check(["-static", "objcxx.mm"])

    def test_position_dependent_program(self) -> None:
        for abi in ("gnustep", "apple"):
            with self.subTest(abi=abi):
                self.check([f"--abi={abi}", "-fno-pic", "-no-pie", "objcxx.mm"])

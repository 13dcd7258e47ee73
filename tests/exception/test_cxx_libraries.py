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

needs_libcxx = unittest.skipUnless(Path("/usr/lib/llvm-19/lib/libc++abi.so").exists(),
                                   "needs libc++-19-dev and libc++abi-19-dev")


def build(arguments: list[str], output: Path, compiler: str | None) -> None:
    command = [os.environ["HOLDFAST"], "cc", "--small-base", "-D_GNU_SOURCE", "-I../support", *arguments]
    subprocess.run([*command, "-o", str(output)],
                   cwd=HERE, env=os.environ | {"OBJC": compiler or os.environ["OBJC"]}, check=True)


class CxxLibraries(unittest.TestCase):
    def check_run(self, *command: Path | str) -> None:
        result = subprocess.run(command, cwd=Path(command[0]).parent, capture_output=True, text=True, timeout=60)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def check(self, arguments: list[str], compiler: str | None = None) -> None:
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "program")
            build(arguments, program, compiler)
            self.check_run(program)

    @needs_libcxx
    def test_libcxx(self) -> None:
        for abi in ("gnustep", "apple"):
            for sources in (LANGUAGES, ["objcxx.mm"]):
                with self.subTest(abi=abi, sources=sources):
                    self.check([f"--abi={abi}", "-stdlib=libc++", *sources], LIBCXX_COMPILER)

    @needs_libcxx
    def test_several_libraries_in_one_process(self) -> None:
        plugins = {
            "gnu.so": ["-stdlib=libstdc++"],
            "llvm.so": ["-stdlib=libc++"],
            "hidden.so": ["-static-libgcc", "-nostdlib++", "-l:libstdc++.a", "-Wl,--exclude-libs,ALL"],
        }
        hosts = {"without": ["-ldl"], "gnu": ["-lstdc++"], "llvm": ["-lgcc_s", "-L/usr/lib/llvm-19/lib", "-lc++"]}
        with tempfile.TemporaryDirectory() as folder:
            for name, flags in plugins.items():
                build(["-shared", "-fPIC", "parts/cxx_layer.mm", *flags], Path(folder, name), LIBCXX_COMPILER)
            for name, flags in hosts.items():
                build(["parts/layers_host.m", "-Wl,--no-as-needed", *flags], Path(folder, name), LIBCXX_COMPILER)
                for binding in ("shallow", "deep"):
                    with self.subTest(host=name, binding=binding):
                        self.check_run(Path(folder, name), binding, *(f"./{plugin}" for plugin in plugins))

    def test_static_cxx_library(self) -> None:
        self.check(["-static-libgcc", "-nostdlib++", "objcxx.mm", "-l:libstdc++.a"])

    def test_static_program(self) -> None:
        self.check(["-static", "objcxx.mm"])

    def test_position_dependent_program(self) -> None:
        for abi in ("gnustep", "apple"):
            with self.subTest(abi=abi):
                self.check([f"--abi={abi}", "-fno-pic", "-no-pie", "objcxx.mm"])

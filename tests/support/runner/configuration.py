"""One way of building and running the test programs: compiler, ABI, linker, CPU and libraries."""
import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .directives import TestError


def cmake_cache(tree: Path) -> dict[str, str]:
    """An installation has no cache, and counts as a build with the default settings."""
    cache = tree / "CMakeCache.txt"
    return dict(re.findall(r"^(\w+):\w+=(.*)$", cache.read_text(), re.MULTILINE)) if cache.exists() else {}


@dataclass(frozen=True)
class Configuration:
    command: Path
    libraries: Path
    objc: str
    clang_version: int
    opt: str
    abi: str
    linker: str | None
    sanitize: str | None
    static_runtime: bool
    target: str | None
    checked: bool
    cxx: bool
    exhaustive: bool

    @staticmethod
    def from_arguments(arguments: argparse.Namespace) -> "Configuration":
        command = arguments.build.resolve() / "bin/holdfast"
        libraries = (arguments.libraries or arguments.build).resolve()
        cache = cmake_cache(libraries)
        objc = str(arguments.objc or os.environ.get("OBJC") or cache.get("HOLDFAST_OBJC", "clang"))
        for program in (command, objc):
            if not shutil.which(program):
                sys.exit(f"{program} is missing; `make test` builds and installs what the tests need")
        version = int(subprocess.check_output([objc, "-dumpversion"], text=True).split(".")[0])
        return Configuration(command, libraries, objc, version, arguments.opt, arguments.abi, arguments.linker,
                             arguments.sanitize or cache.get("HOLDFAST_SANITIZE"), arguments.static_runtime,
                             arguments.target, cache.get("HOLDFAST_CHECKED", "").upper() in ("ON", "TRUE", "1"),
                             not arguments.no_cxx, not arguments.no_exhaustive)

    @property
    def name(self) -> str:
        words = [Path(self.objc).name, self.opt, self.abi, self.linker, self.sanitize, self.target,
                 "static-runtime" if self.static_runtime else None, "checked" if self.checked else None]
        return " ".join(word for word in words if word)

    @property
    def cpu(self) -> str:
        return self.target.split("-")[0] if self.target else platform.machine()

    @property
    def emulator(self) -> list[str]:
        return [f"qemu-{self.cpu}", "-L", f"/usr/{self.target}"] if self.target else []

    def compiler(self, other_abi: bool) -> list[str]:
        """The command line that both compiling and linking start with."""
        line = [str(self.command), "cc", self.opt]
        if (self.abi == "apple") != other_abi:
            line.append("--abi=apple")
        elif self.abi.startswith("gnustep-"):
            line.append(f"-fobjc-runtime={self.abi}")
        if self.target:
            line.append(f"--target={self.target}")
        if self.sanitize:
            line += [f"-fsanitize={self.sanitize}", "-fno-sanitize-recover=all"]
        return line

    @property
    def link_flags(self) -> list[str]:
        return ([f"-fuse-ld={self.linker}"] if self.linker else []) + ["--static-runtime"] * self.static_runtime

    def meets(self, condition: str) -> bool:
        if least := re.fullmatch(r"clang>=(\d+)", condition):
            return self.clang_version >= int(least[1])
        conditions = {
            "abi=gnustep": self.abi != "apple",
            "abi=apple": self.abi == "apple",
            "newest-abi": self.abi in ("gnustep", "apple"),
            "cpu=x86_64": self.cpu == "x86_64",
            "cpu=aarch64": self.cpu == "aarch64",
            "O0": self.opt == "-O0",
            "checked": self.checked,
            "no-sanitizer": not self.sanitize,
            "shared-runtime": not self.static_runtime,
            "cxx": self.cxx,
            "exhaustive": self.exhaustive,
            "native": not self.target,
            "foundation": (self.libraries / "lib/holdfast/libholdfast-platform.so").exists(),
        }
        if condition not in conditions:
            raise TestError(f"unknown condition '{condition}'")
        return conditions[condition]

"""What the tests of trace, leaks and check share: programs with scenarios, each built once."""
import atexit
import json
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from workspace import HAS_FOUNDATION, HOLDFAST, Workspace

PARTS = Path(__file__).resolve().parent / "parts"
PROGRAMS = Path(tempfile.mkdtemp(prefix="holdfast-test-"))
atexit.register(shutil.rmtree, PROGRAMS)

Json = Any


@cache
def build(source: str, *flags: str) -> Path:
    program = Path(tempfile.mkdtemp(dir=PROGRAMS)) / Path(source).stem
    arc = ["-fno-objc-arc"] if "_mrc" in source else []
    base = [] if "--gnustep" in flags else ["--small-base"]
    subprocess.run([HOLDFAST, "cc", "-g", "-D_GNU_SOURCE", *base, *arc, *flags, PARTS / source, "-o", program],
                   check=True)
    return program


def line(source: str, name: str) -> int:
    """The number of the line that is marked `// at: NAME`."""
    lines = (PARTS / source).read_text().splitlines()
    [number] = [number for number, text in enumerate(lines, 1) if text.endswith(f"// at: {name}")]
    return number


def first_line(stack: Json) -> int:
    return int(next(frame["line"] for frame in stack if frame["line"]))


class Inspection(Workspace):
    flags: tuple[str, ...] = ()

    def setUp(self) -> None:
        super().setUp()
        if "--gnustep" in self.flags and not HAS_FOUNDATION:
            self.skipTest("needs GNUstep Base")

    def documents(self, tool: str, source: str, scenario: str, *options: str, status: int = 0) -> list[Json]:
        """Runs a scenario, which may be followed by a size, and returns each line of the tool's JSON."""
        result = self.holdfast(tool, "--json", *options, build(source, *self.flags), "--", *scenario.split(),
                               status=status)
        return [json.loads(text) for text in result.stdout.splitlines()]

    def text(self, tool: str, source: str, scenario: str, *options: str, status: int = 0) -> str:
        return self.holdfast(tool, *options, build(source, *self.flags), "--", *scenario.split(), status=status).stderr

"""Reads the `// test:` comments of a source file, which run.py documents."""
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

SUPPORT = Path(__file__).resolve().parents[1]
BASE_OPTIONS = {"--gnustep", "--small-base", "--no-base"}


class TestError(Exception):
    """A test could not be read or built."""


@dataclass(frozen=True)
class Part:
    kind: str
    path: Path
    other_abi: bool


@dataclass
class Source:
    path: Path
    flags: list[str] = field(default_factory=list)
    link: list[str] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    aborts: bool = False
    stderr: list[str] = field(default_factory=list)
    stdout: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    timeout: int = 60
    requires: list[str] = field(default_factory=list)

    @property
    def compile_flags(self) -> list[str]:
        manual = ["-fno-objc-arc"] if self.path.stem.endswith("_mrc") else []
        return ["-g", "-Wall", "-Werror", "-D_GNU_SOURCE", f"-I{SUPPORT}", *manual, *self.flags]


def read_source(path: Path) -> Source:
    if not path.is_file():
        raise TestError(f"{path} does not exist")
    source = Source(path)
    for name, value in re.findall(r"^// test: (\S+) ?(.*)$", path.read_text(errors="replace"), re.MULTILINE):
        words = value.split()
        match name:
            case "flags" if words:
                source.flags += shlex.split(value)
            case "link" if words:
                source.link += shlex.split(value)
            case "with" | "library" | "plugin" if words and words[1:] in ([], ["other-abi"]):
                source.parts.append(Part(name, (path.parent / words[0]).resolve(), other_abi=len(words) == 2))
            case "aborts" if not words:
                source.aborts = True
            case "stderr" if words:
                source.stderr.append(value)
            case "stdout":
                source.stdout.append(value)
            case "env" if "=" in value:
                variable, _, source.env[variable] = value.partition("=")
            case "timeout" if value.isdigit():
                source.timeout = int(value)
            case "requires" if words:
                source.requires += words
            case _:
                raise TestError(f"{path}: bad directive '{name} {value}'")
    if any(part.kind != "with" for part in source.parts):
        source.requires.append("shared-runtime")
    if any(file.suffix in (".mm", ".cpp") for file in (path, *(part.path for part in source.parts))):
        source.requires.append("cxx")
    return source
